import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import validateKnown from 'virtual:validators/known-findings';
import { UsageError } from '../core/errors.ts';
import type { Finding } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { byCodePoint } from '../core/text.ts';
import { readStored } from '../source/stored.ts';
import { writeWhole } from '../source/write-whole.ts';

export const KNOWN_FILE = '.skillgate-known.json';

export type KnownFinding = Pick<Finding, 'file' | 'rule' | 'severity' | 'message' | 'fingerprint'>;

export function readKnown(root: string): readonly KnownFinding[] {
  const stats = lstatSync(join(root, KNOWN_FILE), { throwIfNoEntry: false });
  if (!stats) return [];
  if (stats.isSymbolicLink()) throw new UsageError(`${KNOWN_FILE} is a link; replace it with the file itself`);
  return (readStored(join(root, KNOWN_FILE), KNOWN_FILE, validateKnown) as { findings: KnownFinding[] }).findings;
}

/** One entry a line, in an order that moved lines do not disturb, so that diffs and merges stay small. */
export function writeKnown(root: string, findings: readonly KnownFinding[]): void {
  const lines = findings
    .map(({ file, rule, severity, message, fingerprint }) =>
      JSON.stringify({ file, rule, severity, message, fingerprint }),
    )
    .map((entry) => `\n    ${entry}`)
    .sort(byCodePoint);
  writeWhole(join(root, KNOWN_FILE), KNOWN_FILE, `{\n  "version": 1,\n  "findings": [${lines.join(',')}\n  ]\n}\n`);
}

/** Strictest first. The message outlives an edit to its line; the fingerprint outlives a reworded message. */
const LIKENESSES: readonly ((finding: KnownFinding) => string)[] = [
  ({ fingerprint, message }) => `${fingerprint} ${message}`,
  ({ file, rule, message }) => `${file} ${rule} ${message}`,
  ({ fingerprint, severity }) => `${fingerprint} ${severity}`,
];

/** Each entry excuses one finding, so that a second of the same kind is new. */
export function matchKnown(
  findings: readonly Finding[],
  known: readonly KnownFinding[],
): { fresh: readonly Finding[]; gone: readonly KnownFinding[] } {
  let fresh = findings;
  let gone = known;
  for (const keyOf of known.length > 0 ? LIKENESSES : []) {
    const waiting = groupBy(gone, keyOf);
    fresh = fresh.filter((finding) => !waiting.get(keyOf(finding))?.pop());
    gone = [...waiting.values()].flat();
  }
  return { fresh, gone };
}
