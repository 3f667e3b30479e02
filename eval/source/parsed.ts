import { UsageError } from '../core/errors.ts';
import type { Data, DuplicateKey, SyntaxProblem } from './data.ts';
import { formatLocation } from './location.ts';

/** JSON or YAML that parsed. */
export interface Parsed {
  readonly data: Data;
  readonly duplicates: () => DuplicateKey[];
}

/** For a file that the command cannot do without. */
export function requireSyntax(parsed: Parsed | SyntaxProblem, language: string): Parsed {
  if ('message' in parsed) throw new UsageError(`${formatLocation(parsed.at)}: invalid ${language}: ${parsed.message}`);
  return parsed;
}
