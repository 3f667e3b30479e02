import { formatCount } from '../../core/text.ts';
import { formatChange, formatDollars, formatScore } from '../console/judge-run.ts';

/** As the console writes a figure, but empty for one that does not exist. */
const orEmpty =
  (format: (value: number) => string) =>
  (value: number | null | undefined): string =>
    typeof value === 'number' ? format(value) : '';

export const figure = orEmpty(formatScore);
export const signed = orEmpty(formatChange);
export const dollars = orEmpty(formatDollars);

const WORDS = { pass: 'passed', fail: 'failed', error: 'errored', skipped: 'skipped' };

/** `18 passed, 2 failed`. */
export function tally(items: readonly { readonly status: string }[], words: Record<string, string> = WORDS): string {
  const parts = Object.entries(words).flatMap(([status, word]) => {
    const count = items.filter((item) => item.status === status).length;
    return count > 0 ? `${formatCount(count)} ${word}` : [];
  });
  return parts.join(', ') || 'nothing checked';
}
