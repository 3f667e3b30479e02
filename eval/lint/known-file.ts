// The file in which `--update-known` keeps the findings that it accepted.
import { join } from 'node:path';
import validateKnown from 'virtual:validators/known-findings';
import { UsageError } from '../core/errors.ts';
import type { KnownFinding } from '../core/lint-report.ts';
import { byCodePoint } from '../core/text.ts';
import { KNOWN_FILE } from '../loader/workspace.ts';
import type { FileSystem } from '../source/file-system.ts';
import { parseStored, STORED_BYTES, writeStored } from '../source/stored.ts';
import { fromVersion1 } from './known-version-1.ts';

const VERSION = 2;

export function readKnown(files: FileSystem): readonly KnownFinding[] {
  const kind = files.list('').get(KNOWN_FILE);
  if (!kind) return [];
  if (kind === 'link') throw new UsageError(`${KNOWN_FILE} is a link; replace it with the file itself`);
  const source = files.read(KNOWN_FILE, KNOWN_FILE, STORED_BYTES);
  if ('problem' in source) throw new UsageError(`${KNOWN_FILE}: the file ${source.problem}`);
  const stored = parseStored(source, validateKnown, VERSION) as { version: number; findings: KnownFinding[] };
  return stored.version === 1 ? stored.findings.map(fromVersion1) : stored.findings;
}

/** One entry a line, in an order that moved lines do not disturb, so that diffs and merges stay small. */
export function writeKnown(root: string, findings: readonly KnownFinding[]): void {
  const lines = findings
    .map(({ file, rule, severity, message, size, fingerprint, fromVersion }) =>
      JSON.stringify({ file, rule, severity, message, size, fingerprint, fromVersion }),
    )
    .map((entry) => `\n    ${entry}`)
    .sort(byCodePoint);
  const text = `{\n  "version": ${VERSION},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
  writeStored(join(root, KNOWN_FILE), KNOWN_FILE, text);
}
