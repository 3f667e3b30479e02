import type Anthropic from '@anthropic-ai/sdk';
import type { Environment } from '../core/environment.ts';
import { isRecord } from '../core/objects.ts';
import { openDispatcher } from './dispatcher.ts';
import { customHeaders, type Endpoint } from './endpoint.ts';

/** Longer than any time-out that config allows, so that the caller's signal is the only clock. */
const TIMEOUT_MS = 2 * 86_400_000;

/** A client that takes nothing from the real process: no key, profile, base URL, header, log level or tracer. */
export async function openClient({ key, baseUrl }: Endpoint, env: Environment): Promise<Anthropic> {
  const { default: Client } = await import('@anthropic-ai/sdk');
  const client = new Client({
    apiKey: key ?? '',
    baseURL: baseUrl,
    webhookKey: null,
    // The SDK's own retries would spend tokens that the budget never sees.
    maxRetries: 0,
    timeout: TIMEOUT_MS,
    logLevel: 'off',
    openTelemetry: false,
    fetchOptions: { redirect: 'manual', dispatcher: await openDispatcher(new URL(baseUrl), env) },
  });
  // No option stops the SDK from reading the process's ANTHROPIC_CUSTOM_HEADERS, which can carry another key.
  const options: unknown = Reflect.get(client, '_options');
  if (isRecord(options)) options.defaultHeaders = Object.fromEntries(customHeaders(env));
  return client;
}
