import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { lookUp } from '../core/records.ts';
import { listChoices, quote } from '../core/text.ts';
import type { Provider } from './provider.ts';

const providers: Readonly<Record<string, (env: Environment) => Promise<Provider>>> = {
  anthropic: async (env) => (await import('./anthropic.ts')).anthropicProvider(env),
  'claude-cli': async (env) => (await import('./claude-cli.ts')).claudeCliProvider(env),
  openai: async (env) => (await import('./openai.ts')).openaiProvider(env),
};

export const PROVIDER_NAMES = Object.keys(providers);

/** Makes no request, and works without a key. */
export async function openProvider(name: string, env: Environment): Promise<Provider> {
  const open = lookUp(providers, name);
  if (!open) throw new UsageError(`unknown provider ${quote(name)}; use ${listChoices(PROVIDER_NAMES)}`);
  return open(env);
}
