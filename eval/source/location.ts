import type { Location } from '../core/lint-report.ts';
import { countWhile } from '../core/lists.ts';
import type { SourceFile } from './source-file.ts';

const EXCERPT_LENGTH = 160;
const lineStartsOf = new WeakMap<SourceFile, number[]>();

/** The offset at which each line starts. */
export function lineStarts(file: SourceFile): readonly number[] {
  let starts = lineStartsOf.get(file);
  if (!starts) {
    starts = [0];
    for (let i = file.text.indexOf('\n'); i >= 0; i = file.text.indexOf('\n', i + 1)) starts.push(i + 1);
    lineStartsOf.set(file, starts);
  }
  return starts;
}

/** The line and column of an offset. One past the end lands on the last line that has text. */
export function locate(file: SourceFile, offset: number): Location {
  const { text } = file;
  const inside = Math.max(0, Math.min(offset, text.endsWith('\n') ? text.length - 1 : text.length));
  const starts = lineStarts(file);
  const line = countWhile(starts, (start) => start <= inside);
  const start = starts[line - 1] ?? 0;
  const end = (starts[line] ?? text.length + 1) - 1;
  const from = Math.max(start, Math.min(inside - EXCERPT_LENGTH / 2, end - EXCERPT_LENGTH));
  // The window may cut a surrogate pair in two.
  const shown = text.slice(from, Math.min(end, from + EXCERPT_LENGTH)).replace(/\p{Cs}/gu, '\uFFFD');
  return {
    file: file.path,
    line,
    column: inside - start + 1,
    excerpt: { text: shown, column: from - start + 1 },
  };
}

/** The location of a whole file or folder. */
export const topOf = (path: string): Location => ({ file: path || '.', line: 1, column: 1 });

export const formatLocation = ({ file, line, column }: Location): string => `${file}:${line}:${column}`;
