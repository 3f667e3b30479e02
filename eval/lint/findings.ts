import { createHash } from 'node:crypto';
import type { Finding } from '../core/lint-report.ts';
import { byCodePoint } from '../core/text.ts';

import type { Fix, Problem, Rule } from './rule.ts';

/** A finding, with what the report leaves out. */
export interface Detection extends Omit<Finding, 'fingerprint' | 'fixable'> {
  readonly fix?: Fix;
}

export const byPlace = (a: Detection, b: Detection): number =>
  byCodePoint(a.file, b.file) || a.line - b.line || a.column - b.column || byCodePoint(a.rule, b.rule);

/** Plugins may share files, so one problem can be found twice; it is kept once. */
export function runRules(rules: readonly Rule[], apply: (rule: Rule) => Iterable<Problem>[]): Detection[] {
  const found = new Map<string, Detection>();
  for (const rule of rules) {
    for (const problems of apply(rule)) {
      for (const { at, severity = rule.severity, ...text } of problems) {
        found.set(`${rule.id} ${at.file}:${at.line}:${at.column} ${text.message}`, {
          rule: rule.id,
          severity,
          ...at,
          ...text,
        });
      }
    }
  }
  return [...found.values()];
}

/**
 * A fingerprint hashes the rule, the file and the text of the line, and counts equal ones from the top. It leaves out
 * the line's number and the message, so that neither an edit elsewhere nor a reworded rule changes it.
 */
export function toFindings(sorted: readonly Detection[]): Finding[] {
  const seen = new Map<string, number>();
  return sorted.map(({ fix, ...detection }) => {
    const line = detection.excerpt?.text.replace(/\s+/g, ' ').replace(/^ |,? ?$/g, '') ?? '';
    const identity = [detection.rule, detection.file, line].join('\n');
    const nth = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, nth);
    const fingerprint = createHash('sha256').update(`${identity}\n${nth}`).digest('hex').slice(0, 16);
    return { ...detection, fingerprint, fixable: fix !== undefined };
  });
}
