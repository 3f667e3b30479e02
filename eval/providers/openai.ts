import { readVariable, type Environment } from '../core/environment.ts';
import { isRecord, parseObject } from '../core/objects.ts';
import { formatCount, quote } from '../core/text.ts';
import { mayPassWindow, refuseCutPrompt, windowNamedIn } from './context-window.ts';
import { openDispatcher } from './dispatcher.ts';
import { hideSecrets, readEndpoint } from './endpoint.ts';
import { connectionError, rejectionError } from './failures.ts';
import { isPlainModel, takesTemperature, temperatureOf } from './models.ts';
import { OptionalSettings } from './optional-settings.ts';
import { CUT_OFF, ProviderError, REFUSED, usageOf } from './provider.ts';
import type { ModelReply, ModelRequest, Provider, Settings } from './provider.ts';

/** `max_tokens` is the name that local servers know; OpenAI's reasoning models insist on `max_completion_tokens`. */
const settingsFor = (model: string): Settings => ({
  structured: true,
  limitField: 'max_tokens',
  ...((isPlainModel(model) || !model.startsWith('claude-')) && { temperature: 0 }),
});

/** Leaves out what a model is known to refuse. Records hash `settingsFor`, so a change to that would make them stale. */
function withoutRefused(model: string): Settings {
  const refused = [!takesTemperature(model) && 'temperature', /^(o\d(-|$)|gpt-[5-9])/.test(model) && 'limitField'];
  return Object.fromEntries(Object.entries(settingsFor(model)).filter(([name]) => !refused.includes(name)));
}

/** Any server with OpenAI's Chat Completions API. A local one needs no key. */
export function openaiProvider(env: Environment): Provider {
  const endpoint = readEndpoint(env, 'OPENAI', 'https://api.openai.com/v1');
  const optional = new OptionalSettings([
    { setting: 'temperature', says: /temperature/i },
    { setting: 'structured', says: /grammar is too large/i, ofSchema: true },
    { setting: 'structured', says: /response_format|json_schema/i },
    { setting: 'limitField', says: /max_completion_tokens/i },
  ]);
  /** The context windows that the server has named, by model. */
  const windows = new Map<string, number>();
  let dispatcher: ReturnType<typeof openDispatcher> | undefined;
  const connect = () => (dispatcher ??= openDispatcher(new URL(endpoint.baseUrl), env));

  async function post(body: unknown, signal: AbortSignal) {
    try {
      const url = new URL(`${endpoint.baseUrl}/chat/completions`);
      url.search = endpoint.query.toString();
      const response = await fetch(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }),
        },
        body: JSON.stringify(body),
        redirect: 'manual',
        dispatcher: await connect(),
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
    async whyUnavailable() {
      if (!endpoint.key && !readVariable(env, 'OPENAI_BASE_URL'))
        return 'neither OPENAI_API_KEY nor OPENAI_BASE_URL is set';
      await connect();
      return undefined;
    },
    async complete(request, signal) {
      const { model } = request;
      const sent = optional.of(request, withoutRefused(model));
      // In a small window, the window itself is the output limit.
      const limit = mayPassWindow(request, windows.get(model) ?? Infinity) ? undefined : request.maxTokens;
      const answer = await post(bodyOf(request, sent, limit), signal);
      if (answer.status < 300) {
        const reply = readCompletion(answer.detail, (text) => hideSecrets(text, endpoint.secrets));
        return refuseCutPrompt({ ...reply, settings: sent, temperature: temperatureOf(model, sent) }, request);
      }
      const window = windowNamedIn(answer.detail);
      if (window === undefined)
        throw (
          optional.drop(request, sent, answer) ??
          rejectionError({ ...answer, detail: wordsIn(answer.detail) }, model, endpoint)
        );
      windows.set(model, window);
      const size = `the server's context window of ${formatCount(window)} tokens`;
      throw limit !== undefined && mayPassWindow(request, window)
        ? new ProviderError('adjusted', `the output limit does not fit ${size}, so it is left out`)
        : new ProviderError('request', `the prompt does not fit ${size}`);
    },
  };
}

const bodyOf = ({ model, system, prompt, schema }: ModelRequest, sent: Settings, limit: number | undefined) => ({
  model,
  messages: [
    { role: 'system', content: system },
    { role: 'user', content: prompt },
  ],
  [String(sent.limitField ?? 'max_completion_tokens')]: limit,
  temperature: sent.temperature,
  response_format: sent.structured && { type: 'json_schema', json_schema: { name: 'verdict', strict: true, schema } },
});

/** The message and code in an error's body, or else all of it. */
function wordsIn(body: string): string {
  const { error } = parseObject(body);
  if (!isRecord(error) || typeof error.message !== 'string') return body;
  return typeof error.code === 'string' ? `${error.message} (${error.code})` : error.message;
}

function readCompletion(text: string, hide: (text: string) => string): ModelReply {
  const body = parseObject(text);
  const choice: unknown = Array.isArray(body.choices) ? body.choices[0] : undefined;
  if (!isRecord(choice) || !isRecord(choice.message))
    return { text: '', unusable: `the server answered, but not with a chat completion: ${quote(hide(text))}` };
  const { content, refusal } = choice.message;
  const parts: unknown[] = Array.isArray(content) ? content : [{ text: content }];
  const refused = refusal || choice.finish_reason === 'content_filter';
  return {
    text: hide(parts.map((part) => (isRecord(part) ? part.text : '')).join('')),
    model: typeof body.model === 'string' ? hide(body.model) : undefined,
    usage: isRecord(body.usage) ? usageOf(body.usage.prompt_tokens, body.usage.completion_tokens) : undefined,
    unusable: refused ? REFUSED : choice.finish_reason === 'length' ? CUT_OFF : undefined,
  };
}
