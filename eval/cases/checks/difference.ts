import { isRecord, lookUp } from '../../core/objects.ts';
import type { Subject } from './check.ts';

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
