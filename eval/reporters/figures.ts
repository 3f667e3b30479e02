import type { ScoreStatus } from '../core/judge-run.ts';
import { formatCount } from '../core/text.ts';

/** Stands for a figure that does not exist. */
export const NO_FIGURE = '-';

const figure =
  (format: (value: number) => string) =>
  (value: number | null | undefined): string =>
    typeof value === 'number' ? format(value) : NO_FIGURE;

/** One decimal as labels have it, or two where the score needs them. */
export const formatScore = figure((score) => score.toFixed(2).replace(/0$/, ''));
export const formatChange = figure((change) => `${change <= -0.005 ? '-' : '+'}${formatScore(Math.abs(change))}`);
export const formatDollars = figure((amount) => `$${amount.toFixed(amount < 1 ? 4 : 2)}`);

export const formatTally = ({ pass, fail, error, skipped }: Readonly<Record<ScoreStatus, number>>): string =>
  `${formatCount(pass)} passed, ${formatCount(fail)} failed, ${formatCount(error)} errored, ${formatCount(skipped)} skipped`;

const WORDS: Readonly<Record<ScoreStatus, string>> = {
  pass: 'passed',
  fail: 'failed',
  error: 'errored',
  skipped: 'skipped',
};

/** `18 passed, 2 failed`. It leaves out what did not happen, so that a glance never finds "passed" on an unscored run. */
export function tally(items: readonly { readonly status: ScoreStatus }[]): string {
  const parts = Object.entries(WORDS).flatMap(([status, word]) => {
    const count = items.filter((item) => item.status === status).length;
    return count > 0 ? `${formatCount(count)} ${word}` : [];
  });
  return parts.join(', ') || 'nothing checked';
}
