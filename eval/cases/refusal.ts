import type { ValidateFunction } from 'ajv';
import { UsageError } from '../core/errors.ts';
import { formatCount, quote } from '../core/text.ts';
import type { Data, SyntaxProblem } from '../source/data.ts';
import { formatLocation } from '../source/location.ts';
import { requireSyntax, type Parsed } from '../source/parsed.ts';
import { checkSchema, formatProblem } from '../source/schema.ts';
import type { SourceFile } from '../source/source-file.ts';

const MOST_SHOWN = 20;

/** `problem` completes a sentence that starts with the value's name. */
export const refuse = (data: Data, problem: string): UsageError =>
  new UsageError(`${formatLocation(data.at)}: ${data.label || 'the case'} ${problem}`);

/** One line, in place of an error for each key of another tool's file. */
export const unknownFormat = ({ path }: SourceFile, sign: string): UsageError =>
  new UsageError(`${path}:1:1: ${sign}, so this is not a format that skillgate reads`);

/** A repeated key is refused too, since it would drop an assertion without a word. */
export function requireParsed(parsed: Parsed | SyntaxProblem, language: string): Data {
  const { data, duplicates } = requireSyntax(parsed, language);
  const [repeated] = duplicates();
  if (repeated) throw new UsageError(`${formatLocation(repeated.at)}: the key ${quote(repeated.key)} is given twice`);
  return data;
}

export function requireSchema(validate: ValidateFunction, data: Data): void {
  const problems = checkSchema(validate, data).slice(0, MOST_SHOWN + 1);
  refuseAll(problems.map(formatProblem));
}

/** Maps each item, and reports the problems of several at once, so that a file is not mended one run at a time. */
export function mapOrRefuse<T, R>(items: Iterable<T>, read: (item: T) => R): R[] {
  const results: R[] = [];
  const problems: string[] = [];
  for (const item of items) {
    try {
      results.push(read(item));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (problems.push(...error.message.split('\n')) > MOST_SHOWN) break;
    }
  }
  refuseAll(problems);
  return results;
}

function refuseAll(problems: readonly string[]): void {
  const more = problems.length > MOST_SHOWN ? [`only the first ${formatCount(MOST_SHOWN)} problems are shown`] : [];
  if (problems.length > 0) throw new UsageError([...problems.slice(0, MOST_SHOWN), ...more].join('\n'));
}
