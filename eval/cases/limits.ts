import { formatCount } from '../core/text.ts';
import type { CaseInput } from './case.ts';
import type { Runner } from './runner.ts';
import type { Limits, Output } from './targets/target.ts';

const DEFAULT_LIMITS: Limits = { maxOutputTokens: 512, maxTurns: 4, timeoutSeconds: 30 };

/** A case's own limit beats the run's, which beats the target's default. */
export function limitsOf(input: CaseInput | undefined, { settings, target }: Runner): Limits {
  const limit = (name: keyof Limits) => input?.[name] ?? settings[name] ?? (target.limits ?? DEFAULT_LIMITS)[name];
  return {
    maxOutputTokens: limit('maxOutputTokens'),
    maxTurns: limit('maxTurns'),
    timeoutSeconds: limit('timeoutSeconds'),
  };
}

export function excessesOf({ outputTokens = 0, turns = 0 }: Output, { maxOutputTokens, maxTurns }: Limits): string[] {
  const over = (used: number, limit: number, unit: string) =>
    used > limit ? [`budget: ${formatCount(used)} ${unit}; the limit is ${formatCount(limit)}`] : [];
  return [...over(outputTokens, maxOutputTokens, 'output tokens'), ...over(turns, maxTurns, 'turns')];
}
