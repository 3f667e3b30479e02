import { Buffer } from 'node:buffer';
import { isPlainModel } from '../providers/models.ts';
import type { ModelRequest, Usage } from '../providers/provider.ts';

/** What the API adds to a request that has an output schema. */
const FRAMING_TOKENS = 100;

/** Bytes and not characters, since text outside ASCII takes more of both bytes and tokens. */
const bytesOf = ({ system, prompt, schema }: ModelRequest): number =>
  Buffer.byteLength(system) + Buffer.byteLength(prompt) + JSON.stringify(schema).length;

/** What a call is likely to use. Later models split text finer, and think first. */
export function likelyUsage(request: ModelRequest, dimensions: number): Usage {
  const plain = isPlainModel(request.model);
  return {
    inputTokens: Math.ceil(bytesOf(request) / (plain ? 3.3 : 2.5)) + FRAMING_TOKENS,
    outputTokens: 45 * dimensions + (plain ? 0 : 400),
  };
}

/** The most that a call should use: a token for every two bytes, and all the output that it is allowed. */
export const mostUsage = (request: ModelRequest): Usage => ({
  inputTokens: Math.ceil(bytesOf(request) / 2) + FRAMING_TOKENS,
  outputTokens: request.maxTokens,
});

export const mostTokens = (request: ModelRequest): number => totalOf(mostUsage(request));

export const totalOf = ({ inputTokens, outputTokens }: Usage): number => inputTokens + outputTokens;
