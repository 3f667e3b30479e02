import { printParseErrorCode, visit, type ParseError } from 'jsonc-parser';
import { messageOf } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';
import { Data, type Span, type SyntaxProblem } from './data.ts';
import { findExcessNesting, spanFinder } from './json-places.ts';
import { INPUT_LIMITS } from './limits.ts';
import { locate } from './location.ts';
import { requireSyntax, type Parsed } from './parsed.ts';
import type { SourceFile } from './source-file.ts';

const ERRORS = {
  InvalidCommentToken: 'JSON does not allow comments',
  InvalidSymbol: 'unexpected text; names and strings need straight double quotes',
  PropertyNameExpected: 'expected a name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected ":"',
  CommaExpected: 'expected ","',
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: 'unexpected text after the value',
  UnexpectedEndOfString: 'the string is not closed on its line',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
  InvalidCharacter: 'a control character in a string must be escaped',
};

/** Parses strict JSON: the whole file, or the part of it that `span` gives, such as one line. */
export function parseJson(file: SourceFile, span: Span = { start: 0, end: file.text.length }): Parsed | SyntaxProblem {
  const text = file.text.slice(span.start, span.end);
  const at = (offset: number) => locate(file, span.start + offset);
  const tooDeep = findExcessNesting(text);
  if (tooDeep !== undefined)
    return { at: at(tooDeep), message: `nesting is deeper than the limit of ${INPUT_LIMITS.nesting}` };

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const { offset, message } = explainError(text) ?? { offset: 0, message: messageOf(error) };
    return { at: at(offset), message };
  }

  const data = new Data(file, value, spanFinder(text, span.start));
  return {
    data,
    duplicates() {
      // Each written key ends in a quote and a colon. With no more of those than keys read, no second parse is needed.
      if ((text.match(/"\s*:/g)?.length ?? 0) === countKeys(value)) return [];
      return repeatedKeys(text).map(({ offset, key }) => ({ at: at(offset), key }));
    },
  };
}

/** As `parseJson`, for a file that the command cannot do without. */
export const requireJson = (file: SourceFile, span?: Span): Data => requireSyntax(parseJson(file, span), 'JSON').data;

function explainError(text: string): { offset: number; message: string } | undefined {
  if (text.trim() === '') return { offset: 0, message: 'the file is empty' };
  let first: Omit<ParseError, 'length'> | undefined;
  try {
    visit(text, { onError: (error, offset) => void (first ??= { error, offset }) }, { disallowComments: true });
  } catch (error) {
    // Recovery from mismatched brackets can nest deeper than the text seems to. The first error is already known.
    if (!(error instanceof RangeError)) throw error;
  }
  if (!first) return undefined;
  const before = text.slice(0, first.offset).trimEnd();
  if (before.endsWith(',') && /[}\]]/.test(text[first.offset] ?? '')) {
    return { offset: before.length - 1, message: 'JSON does not allow a trailing comma' };
  }
  return { offset: first.offset, message: lookUp(ERRORS, printParseErrorCode(first.error)) ?? 'malformed value' };
}

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const members = Object.values(value);
  return members.reduce<number>((sum, member) => sum + countKeys(member), Array.isArray(value) ? 0 : members.length);
}

function repeatedKeys(text: string): { offset: number; key: string }[] {
  const repeated: { offset: number; key: string }[] = [];
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) repeated.push({ offset, key });
      open.at(-1)?.add(key);
    },
  });
  return repeated;
}
