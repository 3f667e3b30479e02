import { messageOf } from '../../core/errors.ts';
import { truncate } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { refuse } from '../refusal.ts';
import type { CheckContext, DocumentCheck, Expectation } from './check.ts';
import { collapse } from './compare.ts';
import type { Pattern } from './pattern.ts';

const SOURCE = { type: 'string', minLength: 1 };
/** As other languages write flags. JavaScript has no such group, so it takes no valid pattern away. */
const LEADING_FLAGS = /^\(\?([ims]+)\)(?=.)/s;
/** Collapsed text has no lines or tabs, so a pattern that speaks of them can only mean the text as it is. */
const SPEAKS_OF_LINES = /[\n\t]|(?<!\\)(?:\\\\)*\\[nt]|^\(\?[is]*m/;

export const regex: Expectation = {
  schema: {
    description: 'A JavaScript regex that the output must match. White space is collapsed, unless it names \\n or \\t.',
    ...SOURCE,
  },
  compile(data, context) {
    const { matches, shown } = compilePattern(data, '', context);
    const prepare = SPEAKS_OF_LINES.test(data.string ?? '')
      ? (text: string) => text.replaceAll('\r\n', '\n')
      : collapse;
    return [
      {
        test: async ({ text, signal }) =>
          (await matches(prepare(text), signal)) ? undefined : `regex: nothing matches ${shown}`,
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

export function compilePattern(source: Data, flags: string, { patterns }: CheckContext): Pattern {
  const written = source.string ?? '';
  const [group = '', leading = ''] = LEADING_FLAGS.exec(written) ?? [];
  const added = [...new Set(leading)].filter((flag) => !flags.includes(flag)).join('');
  try {
    return patterns.compile(written.slice(group.length), flags + added);
  } catch (error) {
    throw refuse(source, `is a bad regex: ${truncate(messageOf(error).replace(/^[^]*\/\w*: /, ''), 200)}`);
  }
}
