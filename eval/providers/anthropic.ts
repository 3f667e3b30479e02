import type Anthropic from '@anthropic-ai/sdk';
import type { Environment } from '../core/environment.ts';
import { codeOf, messageOf } from '../core/errors.ts';
import { isRecord, lookUp } from '../core/objects.ts';
import { parseObject } from '../core/parse-object.ts';
import { openClient } from './anthropic-client.ts';
import { messageParams, readMessage } from './anthropic-message.ts';
import { headerSecrets } from './custom-headers.ts';
import { readEndpoint, type Endpoint } from './endpoint.ts';
import { connectionError, rejectionError, type Rejection } from './failures.ts';
import { isPlainModel } from './models.ts';
import { OptionalSettings } from './optional-settings.ts';
import { ProviderError, type ModelReply, type ModelRequest, type Provider, type Settings } from './provider.ts';

/** A result in a batch has an error type, but no status. */
const STATUS_OF = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
};

const settingsFor = (model: string): Settings => ({ structured: true, ...(isPlainModel(model) && { temperature: 0 }) });

export function anthropicProvider(env: Environment): Provider {
  const server = readEndpoint(env, 'ANTHROPIC', 'https://api.anthropic.com');
  const endpoint = { ...server, secrets: [...server.secrets, ...headerSecrets(env)] };
  const optional = new OptionalSettings({
    temperature: /temperature/i,
    structured: /output_config|output.format|structured.output/i,
  });
  let client: Promise<Anthropic> | undefined;
  const connect = () => (client ??= openClient(endpoint, env));
  const toSend = (model: string) => optional.of(model, settingsFor(model));
  const explain = (rejection: Rejection, model: string, sent: Settings) =>
    optional.drop(model, sent, rejection) ?? rejectionError(rejection, model, endpoint);
  const failure = (error: unknown, model = '', sent: Settings = {}) => {
    const rejection = rejectionOf(error);
    return rejection ? explain(rejection, model, sent) : connectionError(error, endpoint);
  };

  function readResult(result: Anthropic.Messages.MessageBatchResult, model: string, sent: Settings) {
    if (result.type === 'succeeded') return readMessage(result.message, sent, endpoint.secrets);
    if (result.type === 'expired') return new ProviderError('busy', 'the batch expired before this request ran');
    if (result.type !== 'errored') return new ProviderError('request', 'the batch was cancelled');
    const status = lookUp(STATUS_OF, result.error.error.type) ?? 500;
    return explain({ status, detail: result.error.error.message }, model, sent);
  }

  return {
    name: 'anthropic',
    settingsFor,
    async whyUnavailable() {
      if (!endpoint.key)
        return 'ANTHROPIC_API_KEY is not set; set it, or use --provider claude-cli with a Claude subscription';
      try {
        await connect();
        return undefined;
      } catch (error) {
        if (!codeOf(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
        return 'the package @anthropic-ai/sdk is not installed; reinstall skillgate';
      }
    },
    async complete(request, signal) {
      const sent = toSend(request.model);
      const { messages } = await connect();
      try {
        return readMessage(await messages.create(messageParams(request, sent), { signal }), sent, endpoint.secrets);
      } catch (error) {
        throw failure(error, request.model, sent);
      }
    },
    batches: {
      async submit(requests, signal) {
        const { batches } = (await connect()).messages;
        const items = [...requests].map(([id, request]) => ({
          custom_id: id,
          params: messageParams(request, toSend(request.model)),
        }));
        const batch = await batches.create({ requests: items }, { signal }).catch((error: unknown) => {
          const { kind, message, retryAfterMs } = failure(error, items[0]?.params.model);
          // A gateway that gave up waiting may still have passed the batch on.
          const unsure = [502, 504].includes(rejectionOf(error)?.status ?? 0);
          throw new ProviderError(unsure ? 'lost' : kind, message, retryAfterMs);
        });
        if (typeof batch.id === 'string') return batch.id;
        throw new ProviderError('fatal', 'the server answered, but not with a batch; check ANTHROPIC_BASE_URL');
      },
      async collect(batch, requests: ReadonlyMap<string, ModelRequest>, signal) {
        const sdk = await connect();
        // Taken first, since one result may drop a setting that the others were sent with too.
        const sent = new Map([...requests].map(([id, { model }]) => [id, { model, settings: toSend(model) }]));
        try {
          const state = await sdk.messages.batches.retrieve(batch, undefined, { signal });
          if (state.processing_status !== 'ended') return 'running';
          const response = await sdk.get(resultsUrl(batch, state.results_url, endpoint), { signal }).asResponse();
          const results = new Map<string, ModelReply | ProviderError>();
          for (const line of (await response.text()).split('\n')) {
            const { custom_id: id, result } = parseObject(
              line,
            ) as Partial<Anthropic.Messages.MessageBatchIndividualResponse>;
            const asked = id && sent.get(id);
            if (asked && result) results.set(id, readResult(result, asked.model, asked.settings));
          }
          return results;
        } catch (error) {
          if (rejectionOf(error)?.status === 404) return 'gone';
          throw failure(error);
        }
      },
    },
  };
}

/** A gateway may pass on the address of the API behind it, where the gateway's key must not go. */
function resultsUrl(batch: string, given: string | null, { baseUrl }: Endpoint): string {
  const own = `${baseUrl}/v1/messages/batches/${encodeURIComponent(batch)}/results`;
  const url = given && URL.canParse(given) ? new URL(given) : undefined;
  return url?.origin === new URL(own).origin ? url.href : own;
}

function rejectionOf(error: unknown): Rejection | undefined {
  if (!isRecord(error) || typeof error.status !== 'number') return undefined;
  const body = isRecord(error.error) && isRecord(error.error.error) ? error.error.error : {};
  const words = typeof body.message === 'string' ? body.message : messageOf(error);
  return {
    status: error.status,
    detail: typeof error.errorCode === 'string' ? `${words} (${error.errorCode})` : words,
    headers: error.headers instanceof Headers ? error.headers : undefined,
  };
}
