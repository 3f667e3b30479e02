import { messageOf } from '../../core/errors.ts';
import { truncate } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { refuse } from '../refusal.ts';
import type { CheckContext, DocumentCheck, Expectation } from './check.ts';
import type { Pattern } from './pattern.ts';
import { collapse } from './plain-text.ts';

const SOURCE = { type: 'string', minLength: 1 };

export const regex: Expectation = {
  schema: { description: 'A JavaScript regex that the output must match, with white space collapsed.', ...SOURCE },
  compile(data, context) {
    const { matches, shown } = compilePattern(data, '', context);
    return [
      {
        test: async ({ text, signal }) =>
          (await matches(collapse(text), signal)) ? undefined : `regex: nothing matches ${shown}`,
      },
    ];
  },
};

export const valueMatches: DocumentCheck = {
  schema: { properties: { pattern: SOURCE, flags: { type: 'string' } }, required: ['pattern'] },
  compile(data, context) {
    const { matches, shown } = compilePattern(data.get('pattern'), data.get('flags').string ?? '', context);
    return {
      test: async ({ text, signal, show }) =>
        (await matches(text, signal)) ? undefined : `${show(text)} does not match ${shown}`,
    };
  },
};

function compilePattern(source: Data, flags: string, { patterns }: CheckContext): Pattern {
  try {
    return patterns.compile(source.string ?? '', flags);
  } catch (error) {
    throw refuse(source, `is a bad regex: ${truncate(messageOf(error).replace(/^[^]*\/\w*: /, ''), 200)}`);
  }
}
