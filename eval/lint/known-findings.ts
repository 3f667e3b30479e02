import { join } from 'node:path';
import validateKnown from 'virtual:validators/known-findings';
import { UsageError } from '../core/errors.ts';
import type { Finding } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { byCodePoint, formatCount } from '../core/text.ts';
import type { Project } from '../loader/model.ts';
import { KNOWN_FILE } from '../loader/workspace.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import { parseStored, STORED_BYTES, writeStored } from '../source/stored.ts';

export type KnownFinding = Pick<Finding, 'file' | 'rule' | 'severity' | 'message' | 'fingerprint'>;

export interface Match {
  readonly excused: ReadonlySet<Finding>;
  /** The rest, in their order. */
  readonly fresh: readonly Finding[];
  /** Why each finding that has outgrown its entry is back. */
  readonly growth: ReadonlyMap<Finding, string>;
  /** The entries that match nothing. */
  readonly gone: readonly KnownFinding[];
}

export function readKnown(files: FileSystem): readonly KnownFinding[] {
  const kind = files.list('').get(KNOWN_FILE);
  if (!kind) return [];
  if (kind === 'link') throw new UsageError(`${KNOWN_FILE} is a link; replace it with the file itself`);
  const source = files.read(KNOWN_FILE, KNOWN_FILE, STORED_BYTES);
  if ('problem' in source) throw new UsageError(`${KNOWN_FILE}: the file ${source.problem}`);
  return (parseStored(source, validateKnown) as { findings: KnownFinding[] }).findings;
}

/** One entry a line, in an order that moved lines do not disturb, so that diffs and merges stay small. */
export function writeKnown(root: string, findings: readonly KnownFinding[]): void {
  const lines = findings
    .map(({ file, rule, severity, message, fingerprint }) =>
      JSON.stringify({ file, rule, severity, message, fingerprint }),
    )
    .map((entry) => `\n    ${entry}`)
    .sort(byCodePoint);
  writeStored(join(root, KNOWN_FILE), KNOWN_FILE, `{\n  "version": 1,\n  "findings": [${lines.join(',')}\n  ]\n}\n`);
}

/** How much a known size may grow, in percent. */
const MOST_GROWTH = 10;

/** Each size rule states its measure this way, so a stored message is the record of the size that was accepted. */
const SIZE = / (?:has|takes) ([\d,]+) (characters|lines|bytes); the (?:limit is|host has room)/;

export function sizeOf({ message }: KnownFinding): { count: number; unit: string } | undefined {
  const [, count, unit] = SIZE.exec(message) ?? [];
  return count && unit ? { count: Number(count.replaceAll(',', '')), unit } : undefined;
}

/** Strictest first. The message outlives an edit to its line; the fingerprint outlives a reworded message. */
const LIKENESSES: readonly ((finding: KnownFinding) => string)[] = [
  ({ fingerprint, message }) => `${fingerprint} ${message}`,
  ({ file, rule, message }) => `${file} ${rule} ${message}`,
  ({ fingerprint, severity }) => `${fingerprint} ${severity}`,
  // An edit to a long description changes both its line and its message.
  ({ file, rule, severity, message }) =>
    `${file} ${rule} ${severity} ${SIZE.test(message) ? message.replace(/\d[\d,]*/g, '') : message}`,
];

/**
 * Each entry excuses one finding, so that a second of the same kind is new. So is a size that has outgrown its entry.
 */
export function matchKnown(findings: readonly Finding[], known: readonly KnownFinding[]): Match {
  const entries = new Map<Finding, KnownFinding>();
  let gone = known;
  for (const keyOf of known.length > 0 ? LIKENESSES : []) {
    const waiting = groupBy(gone, keyOf);
    for (const finding of findings) {
      const entry = entries.get(finding) ?? waiting.get(keyOf(finding))?.pop();
      if (entry) entries.set(finding, entry);
    }
    gone = [...waiting.values()].flat();
  }
  const excused = new Set<Finding>();
  const growth = new Map<Finding, string>();
  for (const [finding, entry] of entries) {
    const [now, then] = [sizeOf(finding), sizeOf(entry)];
    if (now && then && now.unit === then.unit && now.count * 100 > then.count * (100 + MOST_GROWTH))
      growth.set(finding, `it has grown by more than ${MOST_GROWTH}% from ${formatCount(then.count)} ${then.unit}`);
    else excused.add(finding);
  }
  return { excused, fresh: findings.filter((finding) => !excused.has(finding)), growth, gone };
}

/**
 * Whether the run could not tell if a file still has its findings. That is so for a file that was skipped, and for
 * any unread file that a skipped one might have led to.
 */
export function uncheckedFiles(
  files: FileSystem,
  { skipped, unreadable, sources }: Project,
): (file: string) => boolean {
  const named = new Set([...skipped.map(({ file }) => file), ...unreadable.map(({ path }) => path)]);
  return (file) => named.has(file) || (named.size > 0 && !sources.has(file) && statusOf(files, file) !== undefined);
}
