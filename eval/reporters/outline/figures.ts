import type { ScoreStatus } from '../../core/judge-run.ts';
import { formatCount } from '../../core/text.ts';
import { formatChange, formatDollars, formatScore } from '../figures.ts';

/** As the console writes a figure, but empty for one that does not exist. */
const orEmpty =
  (format: (value: number) => string) =>
  (value: number | null | undefined): string =>
    typeof value === 'number' ? format(value) : '';

export const figure = orEmpty(formatScore);
export const signed = orEmpty(formatChange);
export const dollars = orEmpty(formatDollars);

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
