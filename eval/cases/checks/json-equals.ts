import type { Expectation } from './check.ts';
import { findDifference } from './difference.ts';

/** Undefined when the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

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
