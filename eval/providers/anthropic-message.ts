import type Anthropic from '@anthropic-ai/sdk';
import { isRecord, jsonIn, lookUp } from '../core/objects.ts';
import { quote, truncate } from '../core/text.ts';
import { refuseCutPrompt } from './context-window.ts';
import { hideSecrets } from './endpoint.ts';
import { isClaude, temperatureOf } from './models.ts';
import { CUT_OFF, REFUSED, usageOf } from './provider.ts';
import type { ModelReply, ModelRequest, Settings, Usage } from './provider.ts';

const STOPS = {
  max_tokens: CUT_OFF,
  model_context_window_exceeded: "the reply was cut off at the model's context window",
  refusal: REFUSED,
  schema_enforcement_failed: 'the server could not hold the reply to its schema',
};

const SCHEMA_IGNORED = 'the server ignores the output schema; Ollama and llama.cpp obey it with --provider openai';

/** The version that the SDK sends. Under it, any temperature is a 400 on every model. */
export const FIRST_VERSION_WITHOUT_TEMPERATURE = '2026-10-21';

/** The headers for one or more requests with these settings. */
export const versionFor = (sent: readonly Settings[]): Record<string, string> =>
  sent.some((each) => 'temperature' in each) ? { 'anthropic-version': '2023-06-01' } : {};

export function messageParams(
  { model, system, prompt, schema, maxTokens }: ModelRequest,
  { temperature, structured }: Settings,
): Anthropic.MessageCreateParamsNonStreaming {
  return {
    model,
    system,
    max_tokens: maxTokens,
    messages: [{ role: 'user', content: prompt }],
    ...(structured === true && { output_config: { format: { type: 'json_schema', schema } } }),
    // The SDK's types have dropped this field, but it is still sent.
    ...(temperature !== undefined && { temperature }),
  };
}

/** Takes `unknown`, since the SDK hands back whatever came with a 200, a proxy's HTML page included. */
export function readMessage(
  message: unknown,
  request: ModelRequest,
  settings: Settings,
  secrets: readonly string[],
): ModelReply {
  if (!isRecord(message) || !Array.isArray(message.content))
    return { text: '', unusable: 'the server answered, but not with a message; check ANTHROPIC_BASE_URL' };
  const texts = message.content.map((block) => (isRecord(block) && block.type === 'text' ? block.text : ''));
  const hide = (text: string) => hideSecrets(text, secrets);
  const reply = {
    text: hide(texts.join('')),
    model: typeof message.model === 'string' ? hide(message.model) : undefined,
    usage: readUsage(message.usage),
    unusable: whyUnusable(message, hide),
    transient: message.stop_reason === 'schema_enforcement_failed',
    settings,
    temperature: temperatureOf(request.model, settings),
  };
  // Anthropic refuses a prompt that does not fit, and obeys the schema. Other servers of this API may do neither.
  if (isClaude(request.model)) return reply;
  const ignored = settings.structured === true && reply.unusable === undefined && jsonIn(reply.text) === undefined;
  return refuseCutPrompt({ ...reply, ...(ignored && { warning: SCHEMA_IGNORED }) }, request);
}

export function readUsage(usage: unknown): Usage | undefined {
  if (!isRecord(usage)) return undefined;
  const cached = Number(usage.cache_creation_input_tokens ?? 0) + Number(usage.cache_read_input_tokens ?? 0);
  return usageOf(Number(usage.input_tokens) + cached, usage.output_tokens);
}

/** A key is hidden before the text is shortened, since a part of one would no longer be found. */
function whyUnusable(message: Record<string, unknown>, hide: (text: string) => string): string | undefined {
  const { stop_reason: stop, stop_details: details } = message;
  if (stop === 'end_turn' || stop === 'stop_sequence') return undefined;
  const category = isRecord(details) && typeof details.category === 'string' ? details.category : undefined;
  const named = typeof stop === 'string' ? quote(hide(stop)) : 'no stop reason';
  const why = lookUp(STOPS, String(stop)) ?? `the reply ended with ${named}`;
  return category === undefined ? why : `${why} (${truncate(hide(category), 100)})`;
}
