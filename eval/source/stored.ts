import type { ValidateFunction } from 'ajv';
import { UsageError } from '../core/errors.ts';
import { requireJson } from './json.ts';
import { formatLocation } from './location.ts';
import { checkSchema } from './schema.ts';
import { requireSource } from './source-file.ts';

const MOST_BYTES = 32 * 1024 * 1024;

/** Reads a JSON file that skillgate wrote, in version 1 of its format. */
export function readStored(absolute: string, path: string, validate: ValidateFunction): unknown {
  const source = requireSource(absolute, path, MOST_BYTES);
  if (/^<{7} /m.test(source.text))
    throw new UsageError(`${path} has a merge conflict; keep either side, and run the command that writes it again`);
  const data = requireJson(source);
  requireKnownVersion(path, data.get('version').value, 1);
  const [problem] = checkSchema(validate, data);
  if (problem) throw new UsageError(`${formatLocation(problem.at)}: ${problem.message}`);
  return data.value;
}

export function requireKnownVersion(path: string, version: unknown, newest: number): void {
  if (typeof version === 'number' && version > newest)
    throw new UsageError(`${path} has version ${version}, which is newer than this skillgate knows; upgrade skillgate`);
}
