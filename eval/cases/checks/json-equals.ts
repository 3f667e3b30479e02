import { jsonIn } from '../../core/parse-object.ts';
import type { Expectation } from './check.ts';
import { findDifference } from './difference.ts';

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
