import type { Edit } from '../../source/edit.ts';
import type { SourceFile } from '../../source/source-file.ts';

const same = (a: Edit, b: Edit): boolean => a.start === b.start && a.end === b.end && a.text === b.text;
const touch = (a: Edit, b: Edit): boolean => a.start <= b.end && b.start <= a.end;

/** Adds one fix's edits to those taken, unless they meet another's. Such a fix waits for the next pass. */
export function takeEdits(taken: Edit[], edits: readonly Edit[]): boolean {
  const fresh = edits.filter((edit) => !taken.some((other) => same(edit, other)));
  if (fresh.some((edit) => taken.some((other) => touch(edit, other)))) return false;
  taken.push(...fresh);
  return true;
}

export const lineEndOf = (raw: string): string => /\r\n?|\n/.exec(raw)?.[0] ?? '\n';

/** The file's own text with the edits made. Every other byte stays, line ends included. */
export function applyEdits({ raw, text }: SourceFile, edits: readonly Edit[]): string {
  const lineEnd = lineEndOf(raw);
  let position = 0;
  let rawPosition = 0;
  const advance = (offset: number): string => {
    const from = rawPosition;
    for (; position < offset; position++)
      rawPosition += text[position] === '\n' && raw.startsWith('\r\n', rawPosition) ? 2 : 1;
    return raw.slice(from, rawPosition);
  };
  let result = '';
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += advance(edit.start) + edit.text.replaceAll('\n', lineEnd);
    advance(edit.end);
  }
  return result + raw.slice(rawPosition);
}
