// Which findings a list of earlier ones excuses: the known findings, or those of an earlier commit.
import { isWorse, type Finding, type KnownFinding } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { formatCount } from '../core/text.ts';
import type { Project } from '../loader/model.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import { mayBeLowered, repeatKeyOf } from './known-version-1.ts';

export interface Match {
  readonly excused: ReadonlySet<Finding>;
  /** The rest, in their order. */
  readonly fresh: readonly Finding[];
  /** How each finding that has an entry, and is back all the same, has got worse. */
  readonly worse: ReadonlyMap<Finding, string>;
  /** The entries that match nothing. */
  readonly gone: readonly KnownFinding[];
}

/** How much a known size may grow, in percent. */
const MOST_GROWTH = 10;

/** A reworded message still names the values and variables that it named. Another fault on the same line does not. */
const isReworded = (entry: KnownFinding, { message }: Finding): boolean =>
  (entry.message.match(/"[^"]*"|\$\w+/g) ?? []).every((value) => message.includes(value));

interface Likeness {
  readonly keyOf: (finding: KnownFinding) => string;
  readonly fits?: (entry: KnownFinding, finding: Finding) => boolean;
}

/** Strictest first. The message outlives an edit to its line; the fingerprint outlives a reworded message. */
const LIKENESSES: readonly Likeness[] = [
  { keyOf: ({ fingerprint, message }) => `${fingerprint} ${message}` },
  { keyOf: ({ file, rule, severity, message }) => `${file} ${rule} ${severity} ${message}` },
  { keyOf: ({ file, rule, message }) => `${file} ${rule} ${message}` },
  { keyOf: ({ fingerprint }) => fingerprint, fits: isReworded },
  // An edit to a long description changes both its line and the number in its message.
  {
    keyOf: ({ file, rule, message }) => `${file} ${rule} ${message.replace(/\d[\d,]*/g, '')}`,
    fits: (entry, { size }) => entry.size !== undefined && size !== undefined,
  },
];

/** Each entry excuses one finding, so that a second of the same kind is new. So is one that has got worse. */
export function matchKnown(findings: readonly Finding[], known: readonly KnownFinding[], project: Project): Match {
  const entries = new Map<Finding, KnownFinding>();
  let gone = known;
  for (const { keyOf, fits } of known.length > 0 ? LIKENESSES : []) {
    const waiting = groupBy(gone, keyOf);
    for (const finding of findings.filter((each) => !entries.has(each))) {
      const alike = waiting.get(keyOf(finding)) ?? [];
      const entry = alike.at(-1);
      if (!entry || fits?.(entry, finding) === false) continue;
      entries.set(finding, entry);
      alike.pop();
    }
    gone = [...waiting.values()].flat();
  }
  const repeated = groupBy(
    known.filter(({ fromVersion }) => fromVersion === 1),
    repeatKeyOf,
  );
  repeated.delete(undefined);

  const excused = new Set<Finding>();
  const worse = new Map<Finding, string>();
  for (const finding of findings) {
    const entry = entries.get(finding) ?? repeated.get(repeatKeyOf(finding))?.[0];
    const how = entry && howMuchWorse(finding, entry, project);
    if (how) worse.set(finding, how);
    else if (entry) excused.add(finding);
  }
  return { excused, fresh: findings.filter((finding) => !excused.has(finding)), worse, gone };
}

function howMuchWorse(finding: Finding, entry: KnownFinding, project: Project): string | undefined {
  const [now, then] = [finding.size, entry.size];
  if (now && then && now.unit === then.unit && now.count * 100 > then.count * (100 + MOST_GROWTH))
    return `it has grown by more than ${MOST_GROWTH}% from ${formatCount(then.count)} ${then.unit}`;
  const hasRisen = isWorse(finding.severity, entry.severity) && !mayBeLowered(entry, finding, project);
  return hasRisen ? `it was only ${entry.severity.toUpperCase()} before` : undefined;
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
