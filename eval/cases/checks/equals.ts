import type { DocumentCheck, Expectation } from './check.ts';
import { findDifference } from './difference.ts';
import { collapse } from './plain-text.ts';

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
