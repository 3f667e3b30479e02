import { isRecord, lookUp } from '../../core/objects.ts';
import { jsonIn } from '../../core/parse-object.ts';
import type { Check } from './check.ts';
import { findDifference } from './difference.ts';

/** The check of an `expected_x` or `expected_x_contains` key. */
export function fieldCheck(key: string, expected: unknown): Check {
  const [, field = '', partial] = /^expected_(.+?)(_contains)?$/s.exec(key) ?? [];
  return {
    test({ text, show }) {
      const output = jsonIn(text);
      if (!isRecord(output)) return 'the output is not a JSON object';
      const actual = lookUp(output, field);
      if (actual === undefined) return `${key}: the output has no field ${show(field)}`;
      if (!partial) {
        const difference = findDifference(expected, actual, show);
        return difference && `${key}: ${difference}`;
      }
      const holds = [actual].flat().some((each) => typeof each === 'string' && each.includes(String(expected)));
      return holds ? undefined : `${key}: ${show(actual)} lacks ${show(expected)}`;
    },
  };
}
