import { isRecord, jsonIn, lookUp } from '../../core/objects.ts';
import type { Check } from '../case.ts';
import type { DocumentCheck, Expectation } from './check.ts';
import { collapse, findDifference } from './compare.ts';

export const equals: Expectation = {
  schema: { description: 'The whole output, with white space collapsed.', type: 'string' },
  compile({ string = '' }) {
    const expected = collapse(string);
    return [
      {
        test: ({ text, show }) =>
          collapse(text) === expected ? undefined : `equals: expected ${show(expected)}, got ${show(collapse(text))}`,
      },
    ];
  },
};

export const valueEquals: DocumentCheck = {
  schema: { properties: { expected: { description: 'Any value. Key order is ignored.' } }, required: ['expected'] },
  compile(data) {
    const expected = data.get('expected').value;
    return { test: ({ value, show }) => findDifference(expected, value, show) };
  },
};

export const jsonEquals: Expectation = {
  schema: { description: 'The output, read as JSON. Key order is ignored.' },
  compile: ({ value: expected }) => [
    {
      test({ text, show }) {
        const actual = jsonIn(text);
        const difference = actual === undefined ? 'the output is not JSON' : findDifference(expected, actual, show);
        return difference && `jsonEquals: ${difference}`;
      },
    },
  ],
};

const NO_CODE_RAN =
  'recorded or echoed replies lack fields that the cases expect; if your own code adds them, run it with --target command';

/** The check of an `expected_x` or `expected_x_contains` key. */
export function fieldCheck(key: string, expected: unknown): Check {
  const [, field = '', partial] = /^expected_(.+?)(_contains)?$/s.exec(key) ?? [];
  return {
    test({ text, target, show, warn }) {
      const output = jsonIn(text);
      const actual = isRecord(output) ? lookUp(output, field) : undefined;
      if (actual === undefined && (target === 'recorded' || target === 'echo')) warn(NO_CODE_RAN);
      if (!isRecord(output)) return 'the output is not a JSON object';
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
