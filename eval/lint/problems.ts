// Parts of a problem that several rules build alike.
import type { ValidateFunction } from 'ajv';
import type { Data, Span } from '../source/data.ts';
import { checkSchema } from '../source/schema.ts';
import type { SourceFile } from '../source/source-file.ts';
import type { Fix, Problem } from './rule.ts';

/** One problem for each way in which the value breaks the schema. `effect` says what the host then does. */
export const schemaProblems = (validate: ValidateFunction, data: Data, effect: string): Problem[] =>
  checkSchema(validate, data).map(({ at, message, hint }) => ({ at, message, help: hint ?? `correct it: ${effect}` }));

/** Replaces `wrong` inside a span. No fix when it is not written there exactly once, as with escapes. */
export function replaceOnce(file: SourceFile, { start, end }: Span, wrong: string, right: string): Fix | undefined {
  const text = file.text.slice(start, end);
  const index = text.indexOf(wrong);
  if (index < 0 || text.lastIndexOf(wrong) !== index) return undefined;
  const edit = { start: start + index, end: start + index + wrong.length, text: right };
  return { kind: 'edit', file: file.path, edits: [edit] };
}
