import type { Location, Range } from '../core/lint-report.ts';
import { countWhile } from '../core/lists.ts';
import { oncePerFile, type SourceFile } from './source-file.ts';

const EXCERPT_LENGTH = 160;

/** The offset at which each line starts. */
export const lineStarts = oncePerFile(({ text }): readonly number[] => {
  const starts = [0];
  for (let i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) starts.push(i + 1);
  return starts;
});

function positionOf(file: SourceFile, offset: number): { line: number; column: number } {
  const starts = lineStarts(file);
  const line = countWhile(starts, (start) => start <= offset);
  return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
}

export function rangeOf(file: SourceFile, start: number, end: number): Range {
  const { line: endLine, column: endColumn } = positionOf(file, end);
  return { ...positionOf(file, start), endLine, endColumn };
}

export function offsetsOf(file: SourceFile, { line, column, endLine, endColumn }: Range): [start: number, end: number] {
  const starts = lineStarts(file);
  return [(starts[line - 1] ?? 0) + column - 1, (starts[endLine - 1] ?? 0) + endColumn - 1];
}

/** A string in quotes, which JSON may have escaped; else a name or path, with any `${…}` in it; else one character. */
const WORD = /^[ \t]*(?:(\\"|["'`]).*?\1|(?:\$\{[^\s}]*\}|\\(?!["n])|[^\s"'`,;()\]}\\])+(?<![.:])|\S)/u;

/**
 * The place of the text from `offset` to `end`, less the white space at its end. With no `end`, it is the word that
 * starts there. An offset past the end lands on the last line that has text.
 */
export function locate(file: SourceFile, offset: number, end?: number): Location & Range {
  const { text } = file;
  const inside = Math.max(0, Math.min(offset, text.endsWith('\n') ? text.length - 1 : text.length));
  let stop = end ?? inside + (WORD.exec(text.slice(inside, inside + EXCERPT_LENGTH))?.[0].length ?? 0);
  while (stop > inside && !text[stop - 1]?.trim()) stop--;
  const range = rangeOf(file, inside, Math.max(inside, stop));
  const lineStart = inside - range.column + 1;
  const lineEnd = (lineStarts(file)[range.line] ?? text.length + 1) - 1;
  const from = Math.max(lineStart, Math.min(inside - EXCERPT_LENGTH / 2, lineEnd - EXCERPT_LENGTH));
  // The window may cut a surrogate pair in two.
  const shown = text.slice(from, Math.min(lineEnd, from + EXCERPT_LENGTH)).replace(/\p{Cs}/gu, '\uFFFD');
  return { file: file.path, ...range, excerpt: { text: shown, column: from - lineStart + 1 } };
}

/** The location of a whole file or folder. */
export const topOf = (path: string): Location => ({ file: path || '.', line: 1, column: 1 });

export const formatLocation = ({ file, line, column }: Location): string => `${file}:${line}:${column}`;
