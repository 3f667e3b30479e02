import { formatCount } from '../../core/text.ts';

/** One or two decimals, or nothing for a figure that does not exist. */
export const figure = (value: number | null | undefined): string =>
  typeof value === 'number' ? (Math.round(value * 100) / 100 + 0).toFixed(2).replace(/0$/, '') : '';

export const signed = (value: number | null | undefined): string => figure(value).replace(/^(?=\d)(?!0\.0$)/, '+');

export const dollars = (value: number | null): string =>
  value === null ? '' : `$${value.toFixed(value > 0 && value < 0.1 ? 4 : 2)}`;

const WORDS = { pass: 'passed', fail: 'failed', error: 'errored', skipped: 'skipped' };

/** `18 passed, 2 failed`. */
export function tally(items: readonly { readonly status: string }[], words: Record<string, string> = WORDS): string {
  const parts = Object.entries(words).flatMap(([status, word]) => {
    const count = items.filter((item) => item.status === status).length;
    return count > 0 ? `${formatCount(count)} ${word}` : [];
  });
  return parts.join(', ') || 'nothing checked';
}
