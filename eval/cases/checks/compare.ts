import { isRecord, lookUp } from '../../core/objects.ts';
import type { Subject } from '../case.ts';

/** Each run of white space becomes one space, and accents take one form. */
export const collapse = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

/** As `collapse`, without letter case. The four Turkish letters I are one, since case pairs them differently there. */
export const fold = (text: string): string => collapse(text).toUpperCase().replaceAll('İ', 'I');

/** Names the first place at which two JSON values differ. Key order is ignored. */
export function findDifference(expected: unknown, actual: unknown, show: Subject['show'], at = ''): string | undefined {
  const lists = Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length;
  if (lists || (isRecord(expected) && isRecord(actual))) {
    const [left, right] = [expected, actual] as [Record<string, unknown>, Record<string, unknown>];
    for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
      const difference = findDifference(lookUp(left, key), lookUp(right, key), show, `${at}/${key}`);
      if (difference) return difference;
    }
    return undefined;
  }
  return expected === actual ? undefined : `expected ${show(expected)}${at && ` at ${at}`}, got ${show(actual)}`;
}
