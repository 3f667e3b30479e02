import type Anthropic from '@anthropic-ai/sdk';
import { lookUp, parseObject } from '../core/objects.ts';
import { rejectionOf, type AnthropicServer } from './anthropic-server.ts';
import { messageParams, readMessage, versionFor } from './anthropic-message.ts';
import { ProviderError, type Batches, type ModelReply, type ModelRequest, type Settings } from './provider.ts';

type Line = Partial<Anthropic.Messages.MessageBatchIndividualResponse>;

/** A result in a batch has an error type, but no status. */
const STATUS_OF = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
};

/** A gateway that gave up waiting may still have passed the batch on. */
const GATEWAY_FAILURES = [502, 504];

export function anthropicBatches(server: AnthropicServer): Batches {
  const withSettings = (requests: ReadonlyMap<string, ModelRequest>) =>
    [...requests].map(([id, request]) => ({ id, request, sent: server.settingsToSend(request) }));

  function readResult(result: Anthropic.Messages.MessageBatchResult, request: ModelRequest, sent: Settings) {
    if (result.type === 'succeeded') return readMessage(result.message, request, sent, server.endpoint.secrets);
    if (result.type === 'expired') return new ProviderError('busy', 'the batch expired before this request ran');
    if (result.type !== 'errored') return new ProviderError('request', 'the batch was cancelled');
    const status = lookUp(STATUS_OF, result.error.error.type) ?? 500;
    return server.explain({ status, detail: result.error.error.message }, [{ request, sent }]);
  }

  return {
    async submit(requests, signal) {
      const { batches } = (await server.connect()).messages;
      const items = withSettings(requests);
      const body = {
        requests: items.map(({ id, request, sent }) => ({ custom_id: id, params: messageParams(request, sent) })),
      };
      const headers = versionFor(items.map(({ sent }) => sent));
      const batch = await batches.create(body, { signal, headers }).catch((error: unknown) => {
        const failure = server.failure(error, items);
        const unsure = GATEWAY_FAILURES.includes(rejectionOf(error)?.status ?? 0);
        throw unsure ? new ProviderError('lost', failure.message) : failure;
      });
      if (typeof batch.id === 'string') return batch.id;
      throw new ProviderError('fatal', 'the server answered, but not with a batch; check ANTHROPIC_BASE_URL');
    },

    async collect(batch, requests, signal) {
      const client = await server.connect();
      // Taken first, since one result may drop a setting that the others were sent with too.
      const items = new Map(withSettings(requests).map((item) => [item.id, item]));
      try {
        const state = await client.messages.batches.retrieve(batch, undefined, { signal });
        if (state.processing_status !== 'ended') return 'running';
        const url = resultsUrl(batch, state.results_url, server.endpoint.baseUrl);
        const response = await client.get(url, { signal, headers: { accept: 'application/binary' } }).asResponse();
        const results = new Map<string, ModelReply | ProviderError>();
        for (const line of (await response.text()).split('\n')) {
          const { custom_id: id = '', result } = parseObject(line) as Line;
          const item = items.get(id);
          if (item && result) results.set(id, readResult(result, item.request, item.sent));
        }
        return results;
      } catch (error) {
        if (rejectionOf(error)?.status === 404) return 'gone';
        throw server.failure(error, []);
      }
    },
  };
}

/** A gateway may pass on the address of the API behind it, where the gateway's key must not go. */
function resultsUrl(batch: string, given: string | null, baseUrl: string): string {
  const own = `${baseUrl}/v1/messages/batches/${encodeURIComponent(batch)}/results`;
  const url = given && URL.canParse(given) ? new URL(given) : undefined;
  return url?.origin === new URL(own).origin ? url.href : own;
}
