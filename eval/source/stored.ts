import type { ValidateFunction } from 'ajv';
import { UsageError } from '../core/errors.ts';
import { formatCount } from '../core/text.ts';
import { requireJson } from './json.ts';
import { formatLocation } from './location.ts';
import { checkSchema } from './schema.ts';
import { requireSource, type SourceFile } from './source-file.ts';
import { writeWhole } from './write-whole.ts';

export const STORED_BYTES = 64 * 1024 * 1024;

/** Reads a JSON file that skillgate wrote, in a version of its format up to `newest`. */
export const readStored = (absolute: string, path: string, validate: ValidateFunction, newest = 1): unknown =>
  parseStored(requireSource(absolute, path, STORED_BYTES), validate, newest);

export function parseStored(source: SourceFile, validate: ValidateFunction, newest = 1): unknown {
  const { path } = source;
  if (/^<{7} /m.test(source.text))
    throw new UsageError(`${path} has a merge conflict; keep either side, and run the command that writes it again`);
  const data = requireJson(source);
  requireKnownVersion(path, data.get('version').value, newest);
  const [problem] = checkSchema(validate, data);
  if (problem) throw new UsageError(`${formatLocation(problem.at)}: ${problem.message}`);
  return data.value;
}

export function requireKnownVersion(path: string, version: unknown, newest: number): void {
  if (typeof version === 'number' && version > newest)
    throw new UsageError(`${path} has version ${version}, which is newer than this skillgate knows; upgrade skillgate`);
}

/** Writes a file for `readStored`, unless that would then refuse it. */
export function writeStored(absolute: string, path: string, text: string): void {
  const bytes = Buffer.byteLength(text);
  if (bytes > STORED_BYTES)
    throw new UsageError(
      `cannot write ${path}: it would have ${formatCount(bytes)} bytes; the limit is ${formatCount(STORED_BYTES)}`,
    );
  writeWhole(absolute, path, text);
}
