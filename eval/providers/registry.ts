import { STUB_JUDGE } from '../core/cases-report.ts';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';
import { listChoices, quote } from '../core/text.ts';
import type { Provider } from './provider.ts';

interface Entry {
  /** Makes no request, and works without a key. */
  readonly open: (env: Environment) => Promise<Provider>;
  /** In place of the usual default. */
  readonly concurrency?: number;
  /** It may not serve Claude models, so the default model is no use. */
  readonly needsModel?: boolean;
}

const NO_MODEL = 'the stub only counts keywords for the checks on a document; choose another provider';

/** Cases count the keywords themselves. To all else, this is a provider that cannot be asked. */
const stub: Provider = {
  name: STUB_JUDGE,
  whyUnavailable: async () => NO_MODEL,
  complete: () => Promise.reject(new Error(NO_MODEL)),
};

const providers: Readonly<Record<string, Entry>> = {
  anthropic: { open: async (env) => (await import('./anthropic.ts')).anthropicProvider(env) },
  // Each call is a process of some hundred megabytes.
  'claude-cli': { open: async (env) => (await import('./claude-cli.ts')).claudeCliProvider(env), concurrency: 4 },
  openai: { open: async (env) => (await import('./openai.ts')).openaiProvider(env), needsModel: true },
  [STUB_JUDGE]: { open: async () => stub },
};

export const PROVIDER_NAMES = Object.keys(providers);

/** Takes one of ours by name, or a user's own. */
export function findProvider(chosen: string | Provider): Entry {
  const entry = typeof chosen === 'string' ? lookUp(providers, chosen) : { open: async () => chosen };
  if (!entry) throw new UsageError(`unknown provider ${quote(chosen)}; use ${listChoices(PROVIDER_NAMES)}`);
  return entry;
}
