// Commands as a page shows them to a reader. They are not quite shell: `<input file>` is a blank to fill in and
// `[--json]` may be left out, so a shell's parser would misread or refuse them.
import { regionAt, type Region } from '../markdown.ts';
import type { SourceFile } from '../source-file.ts';
import type { Argument } from './shell/values.ts';

/** In `value`, quotes are removed and the block's own variables expanded. Any other variable stays as written. */
export interface ShownWord extends Argument {
  /** Where `value` starts: inside any quote, or where the variable that opens it was set. */
  readonly valueOffset: number;
  /** It holds a blank to fill in, a choice such as `a|b`, or a variable. */
  readonly isBlank: boolean;
  /** It stands in square brackets. */
  readonly isOptional: boolean;
}

export interface ShownCommand {
  readonly offset: number;
  /** From its first word to its last, with its redirections. */
  readonly written: string;
  /** The program, then its arguments. */
  readonly words: readonly ShownWord[];
  /** The variables that its block has set so far, its own among them. */
  readonly assigned: readonly string[];
  /** Where the last `cd` of its block went. */
  readonly folder?: string;
  /** `shell` is a fence that is tagged as shell, and `plain` any other block. */
  readonly setting: 'shell' | 'plain' | 'span';
}

const SHELL_TAG = /^(?:(?:ba|z)?sh|shell(?:-session)?|console|terminal|!)$/;
const PLAIN_TAG = /^(?:te?xt|plain(?:text)?)?$/;
const LONGEST_BLOCK = 20_000;

const SUBSTITUTION = /\$\((?:[^()]|\([^()]{0,500}\)){0,1000}\)/.source;
const BLANK = /<[^\s<>][^<>\n]{0,100}>|\$?\{[^{}\n]{0,200}\}/.source;
const QUOTED = /"(?:[^"\\]|\\[^]){0,2000}"|'[^']{0,2000}'/.source;
/** A bar with no space on either side offers a choice. */
const WORD = `(?:${QUOTED}|${SUBSTITUTION}|${BLANK}|\\\\.|[^\\s;&|<>()\`\\\\]|(?<=\\S)\\\\?\\|(?=[^\\s|]))+`;
const TOKEN = new RegExp(
  [
    /(?:[ \t]|\\[ \t]*(?:#.*)?\n)+|#.*/.source,
    /<<-? ?["']?(?<closing>\w+)["']?/.source,
    `(?<redirection>(?:[\\d&]?>>?&?|<<<|<(?!\\S[^<>\\n]{0,100}>)) *(?:${WORD})?)`,
    `(?<word>${WORD})`,
    '(?<stop>[^])',
  ].join('|'),
  'g',
);
/** What may stand before a command: a prompt or a keyword. */
const OPENS = /^(?:[$%!]|if|then|elif|else|do|while|until|export)$/;
const UNFILLED = /[<{$|…]|\.\.\.|\bpath\/to\//;

/** The commands in each code block and code span that holds one of these offsets of a Markdown file. */
export function findShownCommands(file: SourceFile, bodyStart: number, offsets: Iterable<number>): ShownCommand[] {
  const regions = new Set<Region | undefined>();
  for (const offset of offsets) if (offset >= bodyStart) regions.add(regionAt(file, bodyStart, offset));
  return [...regions].flatMap((region) => {
    if (!region || region.kind === 'comment' || region.end - region.start > LONGEST_BLOCK) return [];
    const { kind, start, end, language = '' } = region;
    if (!SHELL_TAG.test(language) && !PLAIN_TAG.test(language)) return [];
    const blank = (marks: string) => ' '.repeat(marks.length);
    const code = file.text.slice(start, end).replace(/^[ \t]*(?:>[ \t]?)+/gm, blank);
    if (kind === 'code-span') return readCommands(code.replace(/^`+|`+$|\n/g, blank), start, 'span');
    const lines = kind === 'fence' ? code.replace(/^.*|[`~]+$/g, blank) : code;
    return readCommands(lines, start, SHELL_TAG.test(language) ? 'shell' : 'plain');
  });
}

function readCommands(
  code: string,
  base: number,
  setting: ShownCommand['setting'],
  variables = new Map<string, ShownWord>(),
): ShownCommand[] {
  const commands: ShownCommand[] = [];
  let words: ShownWord[] = [];
  let [end, brackets, skipTo] = [0, 0, 0];
  let folder: string | undefined;
  let closing: string | undefined;
  for (const { 0: token, index, groups = {} } of `${code}\n`.matchAll(TOKEN)) {
    if (index < skipTo) continue;
    closing ??= groups['closing'];
    if (groups['word'] ?? groups['redirection']) end = index + token.length;
    if (groups['word']) {
      for (const inner of token.includes('$(') ? token.matchAll(new RegExp(SUBSTITUTION, 'g')) : [])
        commands.push(...readCommands(inner[0].slice(2, -1), base + index + inner.index + 2, setting, variables));
      const [, opened = '', text = '', closed = ''] = /^(\[*)([^]*?)(\]*)$/.exec(token) ?? [];
      brackets += opened.length;
      const word = wordOf(text, base + index + opened.length, brackets > 0, variables);
      brackets = Math.max(0, brackets - closed.length);
      const name = words.length === 0 ? /^(\w+)=/.exec(text)?.[1] : undefined;
      if (name)
        variables.set(name, wordOf(text.slice(name.length + 1), word.offset + name.length + 1, false, variables));
      else if (text !== '' && (words.length > 0 || !OPENS.test(text))) words.push(word);
    } else if (groups['stop'] && (brackets === 0 || token === '\n')) {
      const [program, first] = words;
      if (program?.value === 'cd') folder = first?.value;
      else if (program) {
        const { offset } = program;
        const written = code.slice(offset - base, end);
        commands.push({ offset, written, words, assigned: [...variables.keys()], folder, setting });
      }
      [words, brackets] = [[], 0];
      if (token === '\n' && closing) {
        const length = code.slice(index).search(new RegExp(`(?<=\\n\\s*${closing})$`, 'm'));
        [skipTo, closing] = [length < 0 ? Infinity : index + length, undefined];
      }
    }
  }
  return commands;
}

function wordOf(text: string, offset: number, isOptional: boolean, variables: Map<string, ShownWord>): ShownWord {
  let valueOffset = offset + (/^["']/.test(text) ? 1 : 0);
  const value = text
    .replace(/"([^"]*)"|'([^']*)'/g, '$1$2')
    .replace(/\$(?:\{(\w+)\}|(\w+))/g, (written, braced: string | undefined, bare: string, at: number) => {
      const known = variables.get(braced ?? bare);
      if (!known || known.value.length > 500) return written;
      if (at === 0) valueOffset = known.valueOffset;
      return known.value;
    });
  return { value, text, offset, valueOffset, isBlank: UNFILLED.test(value), isOptional };
}
