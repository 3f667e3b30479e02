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

export const valueContains: DocumentCheck = {
  schema: { properties: { substring: { type: 'string', minLength: 1 } }, required: ['substring'] },
  compile(data) {
    const part = data.get('substring').string ?? '';
    return { test: ({ text, show }) => (text.includes(part) ? undefined : `${show(text)} lacks ${show(part)}`) };
  },
};
