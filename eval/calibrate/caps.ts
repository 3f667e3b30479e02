import { sum } from 'simple-statistics';
import type { Budget, Caps } from '../core/budget.ts';
import type { Config } from '../core/config.ts';
import { formatCount, plural, quote } from '../core/text.ts';
import { likelyUsage, mostTokens, totalOf } from '../judge/estimate.ts';
import type { Judge } from '../judge/judge.ts';
import type { Task } from '../judge/prompt.ts';
import type { Usage } from '../providers/provider.ts';

const DEFAULT_CAPS = { soft: 50_000, hard: 150_000 };
const RAISE = 'raise --tokens-hard or tiers.tier_2_smoke.tokens_hard';

export function capsOf(config: Config, tokensHard: number | undefined): Caps {
  const { tokens_soft: soft = DEFAULT_CAPS.soft, tokens_hard: configured } = config.tiers?.tier_2_smoke ?? {};
  const hard = tokensHard ?? configured ?? DEFAULT_CAPS.hard;
  return { hard, soft: Math.min(hard, soft) };
}

export interface Oversized {
  /** An oversized plan runs as far as it can, and the next run goes on. */
  readonly upToCap?: boolean;
  /** How to make the plan smaller. */
  readonly advice?: string;
}

/** What one call is likely to use, and the most that it could. */
export interface CallSize {
  readonly rubric: string;
  readonly model: string;
  readonly tokens: number;
  /** Undefined when the model's price is not known. */
  readonly cost: number | undefined;
  readonly most: number;
}

/** `used` is what the call was seen to use. */
export function sizeOf(task: Task, judge: Judge, used?: Usage): CallSize {
  const { rubric, model } = task;
  const request = judge.requestFor(task);
  const usage = used ?? likelyUsage(request, rubric.dimensions.length);
  return {
    rubric: rubric.name,
    model,
    tokens: totalOf(usage),
    cost: judge.ledger.costOf(model, usage),
    most: mostTokens(request),
  };
}

export function addUp(calls: readonly CallSize[]): Pick<CallSize, 'tokens' | 'cost'> {
  const costs = calls.flatMap(({ cost }) => cost ?? []);
  return {
    tokens: sum(calls.map(({ tokens }) => tokens)),
    cost: costs.length === calls.length ? sum(costs) : undefined,
  };
}

/** Holds a plan against the hard cap. */
export function sizeUp(
  calls: readonly CallSize[],
  budget: Budget,
  { upToCap, advice }: Oversized,
): { rejection?: string; warning?: string } {
  const { hard } = budget.caps;
  const { tokens: estimated, cost } = addUp(calls);
  // Estimates can be low, and the last call must fit at its largest.
  const largest = calls.reduce((size, { most }) => Math.max(size, most), 0);
  const allow = `--tokens-hard ${Math.ceil((1.25 * estimated + largest) / 10_000) * 10_000}`;
  const oversized = budget.whyRejected(estimated);
  if (oversized && !upToCap) return { rejection: `${oversized}; ${advice ? `${advice}, or ` : ''}${RAISE}` };

  // No run could make this call, and each would stop on reaching it.
  const huge = calls.find(({ most }) => most > hard);
  if (huge) {
    const size = `one call on ${quote(huge.rubric)} could use ${formatCount(huge.most)} tokens`;
    return { rejection: `${size}; the hard cap is ${formatCount(hard)}; ${RAISE}` };
  }
  if (oversized) {
    const price = cost === undefined ? '' : `, about $${cost.toFixed(2)}`;
    const job = `the whole job is ${plural(calls.length, 'call')}${price}`;
    return { warning: `${oversized}, so it takes more than one run; ${job}, and ${allow} allows it in one` };
  }
  const tight = calls.some(({ tokens, most }) => estimated - tokens + most > hard);
  return tight ? { warning: 'the plan is so near the hard cap that the run may stop before its last call' } : {};
}
