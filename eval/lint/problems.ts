// Parts of a problem that several rules build alike.
import type { ValidateFunction } from 'ajv';
import type { Data, Span } from '../source/data.ts';
import { checkSchema } from '../source/schema.ts';
import type { SourceFile } from '../source/source-file.ts';
import type { Fix, Problem } from './rule.ts';

/** One problem for each way in which the value breaks the schema. `effect` says what the host then does. */
export const schemaProblems = (validate: ValidateFunction, data: Data, effect: string): Problem[] =>
  checkSchema(validate, data).map(({ at, message, hint }) => ({ at, message, help: hint ?? `correct it: ${effect}` }));

/** What is missing lies in a submodule that is not checked out. The host fetches those, so it may be no fault. */
export const unfetchedProblem = (at: Problem['at'], message: string): Problem => ({
  at,
  message,
  help: 'run "git submodule update --init" to check it',
  doubt: 'it may be in a submodule that is not checked out',
});

/**
 * Turns `wrong` into `right` inside a span. Only the part that differs has to be written there letter for letter,
 * since quotes may split the rest. No fix without a `right`, or when that part is not there exactly once.
 */
export function replaceOnce(file: SourceFile, span: Span, wrong: string, right: string | undefined): Fix | undefined {
  if (right === undefined) return undefined;
  const text = file.text.slice(span.start, span.end);
  const shared = text.includes(wrong) ? 0 : sharedFolders(wrong, right);
  const part = wrong.slice(shared);
  const index = text.indexOf(part);
  if (index < 0 || text.lastIndexOf(part) !== index) return undefined;
  const start = span.start + index;
  return { kind: 'edit', file: file.path, edits: [{ start, end: start + part.length, text: right.slice(shared) }] };
}

/** Turns `wrong` into `right` at each of these offsets. No fix without a `right` or an offset. */
export function replaceAll(
  file: SourceFile,
  offsets: readonly number[],
  wrong: string,
  right: string | undefined,
): Fix | undefined {
  if (right === undefined || offsets.length === 0) return undefined;
  const edits = offsets.map((start) => ({ start, end: start + wrong.length, text: right }));
  return { kind: 'edit', file: file.path, edits };
}

/** The length of the folders with which two paths both start. */
function sharedFolders(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length).lastIndexOf('/') + 1;
}
