// One fault is one finding, though Tier 1 may foresee what a stage then sees.
import { isWorse, type Finding } from '../core/lint-report.ts';
import type { SameFault } from './rule.ts';

/**
 * The findings that another one stands for: of two for one fault the less severe, and on a tie the stage's.
 * `claimsOf` gives a finding's `sameAs`.
 */
export function findRepeats(
  shown: readonly Finding[],
  claimsOf: (finding: Finding) => readonly SameFault[],
): Set<Finding> {
  const repeats = new Set<Finding>();
  for (const seen of shown) {
    const claims = claimsOf(seen);
    if (claims.length === 0) continue;
    const foreseen = shown.filter((other) => claims.some((claim) => fits(other, claim, seen)));
    if (foreseen.some((other) => !isWorse(seen.severity, other.severity))) repeats.add(seen);
    // Of several, the stage saw one. The rest are faults of their own.
    else if (foreseen[0]) repeats.add(foreseen[0]);
  }
  return repeats;
}

function fits(other: Finding, { rules, places, byName }: SameFault, seen: Finding): boolean {
  const isThere = places.some(
    ({ file, line = 1, endLine = Infinity }) => file === other.file && line <= other.line && other.line <= endLine,
  );
  if (!isThere || !rules.includes(other.rule)) return false;
  const names = [...other.message.matchAll(/"(?:[^"]*\/)?([^"]+)"/g)].map(([, name = '']) => name);
  return !byName || names.length === 0 || names.some((name) => seen.message.includes(name));
}
