import { messageOf } from '../../core/errors.ts';
import { truncate } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { refuse } from '../refusal.ts';
import type { CheckContext, DocumentCheck, Expectation } from './check.ts';
import { Pattern } from './pattern.ts';
import { collapse } from './plain-text.ts';

const SOURCE = { type: 'string', minLength: 1 };

export const regex: Expectation = {
  schema: { description: 'A JavaScript regex that the output must match, with white space collapsed.', ...SOURCE },
  compile(data, context) {
    const pattern = compilePattern(data, '', context);
    return [
      { test: ({ text }) => (pattern.matches(collapse(text)) ? undefined : `regex: nothing matches ${pattern}`) },
    ];
  },
};

export const valueMatches: DocumentCheck = {
  schema: { properties: { pattern: SOURCE, flags: { type: 'string' } }, required: ['pattern'] },
  compile(data, context) {
    const pattern = compilePattern(data.get('pattern'), data.get('flags').string ?? '', context);
    return {
      test: ({ text, show }) => (pattern.matches(text) ? undefined : `${show(text)} does not match ${pattern}`),
    };
  },
};

function compilePattern(source: Data, flags: string, { patterns }: CheckContext): Pattern {
  const key = JSON.stringify([source.string, flags]);
  try {
    const pattern = patterns.get(key) ?? new Pattern(source.string ?? '', flags);
    patterns.set(key, pattern);
    return pattern;
  } catch (error) {
    throw refuse(source, `is a bad regex: ${truncate(messageOf(error).replace(/^[^]*\/\w*: /, ''), 200)}`);
  }
}
