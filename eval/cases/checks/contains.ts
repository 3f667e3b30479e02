import type { Check } from '../case.ts';
import { TEXT_SCHEMA, type DocumentCheck, type Expectation } from './check.ts';
import { fold } from './compare.ts';

const listOf = (description: string, wanted: boolean, failure: string): Expectation => ({
  schema: {
    description: `${description} Case is ignored, and white space collapsed.`,
    type: 'array',
    items: TEXT_SCHEMA,
  },
  compile: ({ value }) =>
    (value as string[]).map((part) => ({
      test: ({ text, show }) => (fold(text).includes(fold(part)) === wanted ? undefined : `${failure} ${show(part)}`),
    })),
});

export const contains = listOf('Texts that the output must hold.', true, 'contains: the output lacks');

export const notContains = listOf('Texts that the output must not hold.', false, 'notContains: the output holds');

export const containsMost: Expectation = {
  schema: {
    ...contains.schema,
    description: 'Texts of which the output must hold at least half, so that it may be reworded.',
  },
  compile({ value }) {
    const parts = value as string[];
    const test: Check['test'] = ({ text, show }) => {
      const folded = fold(text);
      const lacking = parts.filter((part) => !folded.includes(fold(part)));
      if (lacking.length <= parts.length / 2) return undefined;
      return `containsMost: the output lacks ${lacking.length} of ${parts.length}: ${lacking.map(show).join(', ')}`;
    };
    return parts.length > 0 ? [{ test }] : [];
  },
};

export const valueContains: DocumentCheck = {
  schema: { properties: { substring: { type: 'string', minLength: 1 } }, required: ['substring'] },
  compile(data) {
    const part = data.get('substring').string ?? '';
    return { test: ({ text, show }) => (text.includes(part) ? undefined : `${show(text)} lacks ${show(part)}`) };
  },
};
