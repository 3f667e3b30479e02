import type { Budget, Caps } from '../core/budget.ts';
import type { Config } from '../core/config.ts';
import { formatCount, quote } from '../core/text.ts';
import { likelyUsage, mostTokens, totalOf } from '../judge/estimate.ts';
import { requestFor, type Task } from '../judge/prompt.ts';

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

/** Holds a plan against the hard cap. */
export function sizeUp(
  plan: readonly Task[],
  budget: Budget,
  { upToCap, advice }: Oversized,
): { rejection?: string; warning?: string } {
  const calls = plan.map((task) => {
    const request = requestFor(task);
    const likely = totalOf(likelyUsage(request, task.rubric.dimensions.length));
    return { rubric: task.rubric.name, likely, most: mostTokens(request) };
  });
  const { hard } = budget.caps;
  const estimated = calls.reduce((total, { likely }) => total + likely, 0);
  const oversized = budget.whyRejected(estimated);
  if (oversized && !upToCap) return { rejection: `${oversized}; ${advice ? `${advice}, or ` : ''}${RAISE}` };

  // No run could make this call, and each would stop on reaching it.
  const huge = calls.find(({ most }) => most > hard);
  if (huge) {
    const size = `one call on ${quote(huge.rubric)} could use ${formatCount(huge.most)} tokens`;
    return { rejection: `${size}; the hard cap is ${formatCount(hard)}; ${RAISE}` };
  }
  if (oversized) return { warning: `${oversized}, so it takes more than one run` };
  const tight = calls.some(({ likely, most }) => estimated - likely + most > hard);
  return tight ? { warning: 'the plan is so near the hard cap that the run may stop before its last call' } : {};
}
