import { readVariable, type Environment } from '../core/environment.ts';
import { isRecord } from '../core/objects.ts';
import { parseObject } from '../core/parse-object.ts';
import { quote } from '../core/text.ts';
import { readEndpoint, redact } from './endpoint.ts';
import { connectionError, rejectionError } from './failures.ts';
import { isPlainModel } from './models.ts';
import { OptionalSettings } from './optional-settings.ts';
import { CUT_OFF, REFUSED, usageOf } from './provider.ts';
import type { ModelReply, ModelRequest, Provider, Settings } from './provider.ts';

/** `max_tokens` is the name that local servers know; OpenAI's reasoning models insist on `max_completion_tokens`. */
const settingsFor = (model: string): Settings => ({
  structured: true,
  limitField: 'max_tokens',
  ...((isPlainModel(model) || !model.startsWith('claude-')) && { temperature: 0 }),
});

/** Any server with OpenAI's Chat Completions API. A local one needs no key. */
export function openaiProvider(env: Environment): Provider {
  const endpoint = readEndpoint(env, 'OPENAI', 'https://api.openai.com/v1');
  const optional = new OptionalSettings({
    temperature: /temperature/i,
    structured: /response_format|json_schema/i,
    limitField: /max_completion_tokens/i,
  });

  async function post(body: unknown, signal: AbortSignal) {
    try {
      const response = await fetch(`${endpoint.baseUrl}/chat/completions`, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }),
        },
        body: JSON.stringify(body),
        redirect: 'manual',
        signal,
      });
      return { status: response.status, headers: response.headers, detail: await response.text() };
    } catch (error) {
      throw connectionError(error, endpoint);
    }
  }

  return {
    name: 'openai',
    settingsFor,
    whyUnavailable: async () =>
      endpoint.key || readVariable(env, 'OPENAI_BASE_URL')
        ? undefined
        : 'neither OPENAI_API_KEY nor OPENAI_BASE_URL is set',
    async complete(request, signal) {
      const { model } = request;
      const sent = optional.of(model, settingsFor(model));
      const answer = await post(bodyOf(request, sent), signal);
      if (answer.status >= 300) throw optional.drop(model, sent, answer) ?? rejectionError(answer, model, endpoint);
      return { ...readCompletion(redact(answer.detail, endpoint.key)), settings: sent };
    },
  };
}

const bodyOf = ({ model, system, prompt, schema, maxTokens }: ModelRequest, sent: Settings) => ({
  model,
  messages: [
    { role: 'system', content: system },
    { role: 'user', content: prompt },
  ],
  [String(sent.limitField ?? 'max_completion_tokens')]: maxTokens,
  temperature: sent.temperature,
  response_format: sent.structured && { type: 'json_schema', json_schema: { name: 'verdict', strict: true, schema } },
});

function readCompletion(text: string): ModelReply {
  const body = parseObject(text);
  const choice: unknown = Array.isArray(body.choices) ? body.choices[0] : undefined;
  if (!isRecord(choice) || !isRecord(choice.message))
    return { text: '', unusable: `the server answered, but not with a chat completion: ${quote(text)}` };
  const { content, refusal } = choice.message;
  const parts: unknown[] = Array.isArray(content) ? content : [{ text: content }];
  const refused = refusal || choice.finish_reason === 'content_filter';
  return {
    text: parts.map((part) => (isRecord(part) ? part.text : '')).join(''),
    model: typeof body.model === 'string' ? body.model : undefined,
    usage: isRecord(body.usage) ? usageOf(body.usage.prompt_tokens, body.usage.completion_tokens) : undefined,
    unusable: refused ? REFUSED : choice.finish_reason === 'length' ? CUT_OFF : undefined,
  };
}
