import type { Finding } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { plural } from '../core/text.ts';
import type { Rule } from './rule.ts';

const MOST_REPEATS = 3;

/**
 * Lets the first finding stand for a habit that shows in many files. This comes after the scope, comments and known
 * findings, which each go by the single file.
 */
export function foldRepeats(findings: readonly Finding[], rules: readonly Rule[]): Finding[] {
  const folding = new Set(rules.filter(({ foldsRepeats }) => foldsRepeats).map(({ id }) => id));
  const keyOf = ({ rule, severity, message }: Finding) => `${rule} ${severity} ${message}`;
  const groups = groupBy(
    findings.filter(({ rule }) => folding.has(rule)),
    keyOf,
  );
  return findings.flatMap((finding) => {
    const group = groups.get(keyOf(finding)) ?? [];
    if (group.length <= MOST_REPEATS) return finding;
    if (finding !== group[0]) return [];
    return { ...finding, message: `${finding.message}, here and in ${plural(group.length - 1, 'more place')}` };
  });
}
