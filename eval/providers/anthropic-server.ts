import type Anthropic from '@anthropic-ai/sdk';
import type { Environment } from '../core/environment.ts';
import { messageOf } from '../core/errors.ts';
import { isRecord, recordIn } from '../core/objects.ts';
import { FIRST_VERSION_WITHOUT_TEMPERATURE } from './anthropic-message.ts';
import { openDispatcher } from './dispatcher.ts';
import { customHeaders, headerSecrets, readEndpoint, type Endpoint } from './endpoint.ts';
import { connectionError, rejectionError, type Rejection } from './failures.ts';
import { takesTemperature } from './models.ts';
import { OptionalSettings } from './optional-settings.ts';
import type { ModelRequest, ProviderError, Settings } from './provider.ts';

interface Sent {
  readonly request: ModelRequest;
  readonly sent: Settings;
}

export const settingsFor = (model: string): Settings => ({
  structured: true,
  ...(takesTemperature(model) && { temperature: 0 }),
});

/** A server with the Messages API, and what the run has learnt of it. Single calls and batches share one. */
export class AnthropicServer {
  readonly endpoint: Endpoint;
  #client: Promise<Anthropic> | undefined;
  readonly #optional = new OptionalSettings([
    // The temperature needs an older version of the API, so it goes when that version does.
    { setting: 'temperature', says: /temperature|anthropic.version|API version/i },
    { setting: 'structured', says: /grammar is too large|schema is too complex/i, ofSchema: true },
    { setting: 'structured', says: /output_config|output.format|structured.output/i },
  ]);

  constructor(private readonly env: Environment) {
    const endpoint = readEndpoint(env, 'ANTHROPIC', 'https://api.anthropic.com');
    this.endpoint = { ...endpoint, secrets: [...endpoint.secrets, ...headerSecrets(env)] };
  }

  connect(): Promise<Anthropic> {
    return (this.#client ??= openClient(this.endpoint, this.env));
  }

  /** A user who asks for a newer version of the API keeps it, and goes without the temperature. */
  settingsToSend(request: ModelRequest): Settings {
    const [, version = ''] = customHeaders(this.env).findLast(([name]) => /^anthropic-version$/i.test(name)) ?? [];
    const wanted = version >= FIRST_VERSION_WITHOUT_TEMPERATURE ? { structured: true } : settingsFor(request.model);
    return this.#optional.of(request, wanted);
  }

  /** Sorts the rejection of one or more requests, and drops from each the setting that it names. */
  explain(rejection: Rejection, requests: readonly Sent[]): ProviderError {
    const dropped = requests.map(({ request, sent }) => this.#optional.drop(request, sent, rejection));
    return dropped.find(Boolean) ?? rejectionError(rejection, requests[0]?.request.model ?? '', this.endpoint);
  }

  /** Sorts whatever the SDK threw. */
  failure(error: unknown, requests: readonly Sent[]): ProviderError {
    const rejection = rejectionOf(error);
    return rejection ? this.explain(rejection, requests) : connectionError(error, this.endpoint);
  }
}

/** Longer than any time-out that config allows, so that the caller's signal is the only clock. */
const TIMEOUT_MS = 2 * 86_400_000;

/** A client that takes nothing from the real process: no key, profile, base URL, header, log level or tracer. */
async function openClient({ key, baseUrl, query }: Endpoint, env: Environment): Promise<Anthropic> {
  const { default: Client } = await import('@anthropic-ai/sdk');
  const client = new Client({
    apiKey: key ?? '',
    baseURL: baseUrl,
    defaultQuery: Object.fromEntries(query),
    webhookKey: null,
    // The SDK's own retries would spend tokens that the budget never sees.
    maxRetries: 0,
    timeout: TIMEOUT_MS,
    logLevel: 'off',
    openTelemetry: false,
    fetchOptions: { redirect: 'manual', dispatcher: await openDispatcher(new URL(baseUrl), env) },
  });
  // No option stops the SDK from reading the process's ANTHROPIC_CUSTOM_HEADERS, which can carry another key.
  // The field is private, so package.json pins the exact version, and a test checks the headers that are sent.
  const options: unknown = Reflect.get(client, '_options');
  if (isRecord(options)) options.defaultHeaders = Object.fromEntries(customHeaders(env));
  return client;
}

export function rejectionOf(error: unknown): Rejection | undefined {
  if (!isRecord(error) || typeof error.status !== 'number') return undefined;
  const body = recordIn(recordIn(error.error).error);
  const words = typeof body.message === 'string' ? body.message : messageOf(error);
  return {
    status: error.status,
    detail: typeof error.errorCode === 'string' ? `${words} (${error.errorCode})` : words,
    headers: error.headers instanceof Headers ? error.headers : undefined,
  };
}
