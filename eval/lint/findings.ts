import { hashOf } from '../core/hash.ts';
import type { Finding, FindingFix, Location } from '../core/lint-report.ts';
import { byCodePoint, formatCount } from '../core/text.ts';
import { rangeOf } from '../source/location.ts';
import type { SourceFile } from '../source/source-file.ts';
import type { Fix, Problem, Rule } from './rule.ts';

/** A finding as a rule made it: it may show a credential, and its fix is in offsets. */
export interface RawFinding extends Location, Pick<Finding, 'rule' | 'severity' | 'message' | 'help'> {
  readonly fix?: Fix;
}

export const byPlace = (a: RawFinding, b: RawFinding): number =>
  byCodePoint(a.file, b.file) || a.line - b.line || a.column - b.column || byCodePoint(a.rule, b.rule);

/** Of one rule and severity in one file. One more finding stands for the rest. */
const MOST_FINDINGS = 1000;
const EXCESS = {
  message: `the file has more than ${formatCount(MOST_FINDINGS)} findings of this kind; the rest are not listed`,
  help: 'mend those above, and run again',
};

/** Plugins may share files, so one problem can be found twice; it is kept once. */
export function runRules(rules: readonly Rule[], apply: (rule: Rule) => Iterable<Problem>[]): RawFinding[] {
  const found: RawFinding[] = [];
  for (const rule of rules) {
    const groups = new Map<string, Map<string, RawFinding>>();
    for (const problems of apply(rule)) {
      for (const { at, severity = rule.severity, ...text } of problems) {
        const group = groups.get(`${severity} ${at.file}`) ?? new Map<string, RawFinding>();
        if (group.size === 0) groups.set(`${severity} ${at.file}`, group);
        if (group.size > MOST_FINDINGS) continue;
        const key = `${at.line}:${at.column} ${text.message}`;
        const isExcess = group.size === MOST_FINDINGS && !group.has(key);
        group.set(key, { rule: rule.id, severity, ...at, ...(isExcess ? EXCESS : text) });
      }
    }
    for (const group of groups.values()) found.push(...group.values());
  }
  return found;
}

/**
 * A fingerprint hashes the rule, the file and the text of the line, and counts equal ones from the top. It leaves out
 * the line's number and the message, so that neither an edit elsewhere nor a reworded rule changes it.
 */
export function toFindings(sorted: readonly RawFinding[], sources: ReadonlyMap<string, SourceFile>): Finding[] {
  const seen = new Map<string, number>();
  return sorted.map(({ fix, ...finding }) => {
    const line = finding.excerpt?.text.replace(/\s+/g, ' ').replace(/^ |,? ?$/g, '') ?? '';
    const identity = [finding.rule, finding.file, line].join('\n');
    const nth = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, nth);
    const fingerprint = hashOf(`${identity}\n${nth}`);
    const { endLine = finding.line, endColumn = finding.column } = finding;
    const kept = fix && withRanges(fix, sources.get(fix.file));
    return { ...finding, endLine, endColumn, fingerprint, fixable: fix !== undefined, ...(kept && { fix: kept }) };
  });
}

function withRanges(fix: Fix, file: SourceFile | undefined): FindingFix | undefined {
  if (fix.kind !== 'edit') return fix;
  return file && { ...fix, edits: fix.edits.map(({ start, end, text }) => ({ ...rangeOf(file, start, end), text })) };
}
