import type { Budget } from '../core/budget.ts';
import type { Config } from '../core/config.ts';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { groupBy } from '../core/lists.ts';
import { lookUp } from '../core/objects.ts';
import { plural, truncate } from '../core/text.ts';
import { DEFAULT_MODEL, resolveModel } from '../providers/models.ts';
import type { Provider } from '../providers/provider.ts';
import { findProvider } from '../providers/registry.ts';
import { Judge } from './judge.ts';
import { Ledger } from './ledger.ts';
import type { Rubric } from './rubric.ts';

/** Each of these beats config. */
export interface JudgeOptions {
  /** The only source of keys and base URLs. */
  readonly env: Environment;
  /** One of ours by name, or your own. */
  readonly provider?: string | Provider;
  /** The model for every rubric, overrides included. */
  readonly model?: string;
  readonly concurrency?: number;
  /** Send the calls as batches, at half price. */
  readonly batch?: boolean;
  /** Stops the run, which then reports what it has. */
  readonly signal?: AbortSignal;
}

/** Makes no request. Ask `judge.provider.whyUnavailable` before the first. */
export async function openJudge(config: Config, options: JudgeOptions, budget: Budget): Promise<Judge> {
  const { open, concurrency = 10, needsModel } = findProvider(providerFor(config, options));
  const provider = await open(options.env);
  if (needsModel && (options.model ?? config.judge_models?.default) === undefined)
    throw new UsageError(
      `the ${provider.name} provider has no default model; give --model, or judge_models.default in config`,
    );
  if (options.batch && !provider.batches) throw new UsageError(`the ${provider.name} provider cannot run --batch`);
  return new Judge(provider, new Ledger(budget, options.batch ? 0.5 : 1, options.signal), {
    concurrency: options.concurrency ?? config.judge?.concurrency ?? concurrency,
    timeoutSeconds: config.judge?.timeout_seconds ?? 60,
    maxAttempts: config.judge?.max_attempts ?? 3,
    maxOutputTokens: config.judge?.max_output_tokens,
  });
}

export const providerFor = (config: Config, { provider }: Pick<JudgeOptions, 'provider'>): string | Provider =>
  provider ?? config.judge?.provider ?? 'anthropic';

/** The model for a rubric, or the default model when none is named. */
export function modelFor(config: Config, { model }: Pick<JudgeOptions, 'model'>, rubric = ''): string {
  const { default: fallback = DEFAULT_MODEL, overrides = {} } = config.judge_models ?? {};
  return resolveModel(model ?? lookUp(overrides, rubric) ?? fallback);
}

/** Only config and flags choose a model. This says so where a rubric names one that nobody has chosen or overruled. */
export function warnOfNamedModels(
  config: Config,
  options: Pick<JudgeOptions, 'model'>,
  rubrics: readonly Rubric[],
): string[] {
  const planned = modelFor(config, options);
  const unheeded = [...new Set(rubrics)].filter(
    ({ name, model }) =>
      model && !planned.includes(model) && !options.model && !lookUp(config.judge_models?.overrides ?? {}, name),
  );
  return [...groupBy(unheeded, ({ model }) => model)].map(
    ([model, own]) =>
      `${plural(own.length, 'rubric names', 'rubrics name')} ${model} as the judge, but ${planned} is used: ${truncate(own.map(({ name }) => name).join(', '), 200)}; choose each one's model in judge_models.overrides`,
  );
}
