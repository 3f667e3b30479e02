import { Buffer } from 'node:buffer';
import { formatCount } from '../core/text.ts';
import type { ModelReply, ModelRequest } from './provider.ts';

/** No server cuts a prompt to less. A lower count comes from one that leaves out cached tokens, or does not count. */
const SMALLEST_CUT = 1024;

/** A tokenizer never joins two words or numbers, so a text has about as many tokens as this at the least. */
const fewestTokens = (text: string): number => 0.9 * (text.match(/[\p{L}\p{M}']+|\p{N}{1,3}/gu)?.length ?? 0);

/** A window's size is a power of two, and a server may keep one place in it free. */
const fillsWindow = (tokens: number): boolean => [tokens, tokens + 1].some((each) => Number.isInteger(Math.log2(each)));

/**
 * Ollama drops the part of a prompt that does not fit its context window, and answers as if nothing were amiss. Only
 * the count of input tokens shows it: https://github.com/ollama/ollama/issues/3839
 */
export function refuseCutPrompt(reply: ModelReply, { system, prompt }: ModelRequest): ModelReply {
  const read = reply.usage?.inputTokens ?? 0;
  if (read < SMALLEST_CUT) return reply;
  const text = `${system}\n${prompt}`;
  const likely = Buffer.byteLength(text) / 4;
  if (read >= fewestTokens(text) && !(fillsWindow(read) && read < likely)) return reply;
  const cut = `the server read only ${formatCount(read)} tokens of a prompt of about ${formatCount(likely)}`;
  return { ...reply, unusable: `${cut}; give it a larger context window, as with OLLAMA_CONTEXT_LENGTH` };
}

/** The size of the context window, when a server says that the prompt and the output limit together pass it. */
export function windowNamedIn(detail: string): number | undefined {
  const size = /(?:maximum context length (?:is|of)|max_new_tokens` must be <=) (\d+)/.exec(detail)?.[1];
  return size === undefined ? undefined : Number(size);
}

/** Counts input as the budget does, so a request that goes without its output limit still stays within its reservation. */
export const mayPassWindow = ({ system, prompt, maxTokens }: ModelRequest, window: number): boolean =>
  Buffer.byteLength(system + prompt) / 2 + maxTokens > window;
