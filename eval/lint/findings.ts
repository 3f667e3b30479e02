import { hashOf } from '../core/hash.ts';
import type { Finding, FindingFix, Location, Severity } from '../core/lint-report.ts';
import { byCodePoint, formatCount } from '../core/text.ts';
import { lineStarts, rangeOf } from '../source/location.ts';
import { oncePerFile, type SourceFile } from '../source/source-file.ts';
import { PIECE_LENGTH, redactorOf, type Redact } from '../core/credentials.ts';
import type { Fix, Problem, Rule } from './rule.ts';

/** A finding as a rule made it: it may show a credential, and its fix is in offsets. */
export interface RawFinding extends Location, Omit<Problem, 'at'> {
  readonly rule: string;
  readonly severity: Severity;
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
export function runRules<R extends Rule>(rules: readonly R[], apply: (rule: R) => Iterable<Problem>[]): RawFinding[] {
  const found: RawFinding[] = [];
  for (const rule of rules) {
    const groups = new Map<string, Map<string, RawFinding>>();
    for (const problems of apply(rule)) {
      for (const { at, doubt, severity = doubt ? 'info' : rule.severity, ...text } of problems) {
        const group = groups.get(`${severity} ${at.file}`) ?? new Map<string, RawFinding>();
        if (group.size === 0) groups.set(`${severity} ${at.file}`, group);
        if (group.size > MOST_FINDINGS) continue;
        const key = `${at.line}:${at.column} ${text.message}`;
        const isExcess = group.size === MOST_FINDINGS && !group.has(key);
        group.set(key, { rule: rule.id, severity, ...at, ...(doubt && { doubt }), ...(isExcess ? EXCESS : text) });
      }
    }
    for (const group of groups.values()) found.push(...group.values());
  }
  return found;
}

const redactorOfFile = oncePerFile(({ text }) => redactorOf(text));

/**
 * Makes the findings that every report and the known-findings file hold. Credentials are starred out here, and only here.
 * `nameOf` gives the name under which a finding's file is reported and fingerprinted.
 */
export function toFindings(
  sorted: readonly RawFinding[],
  sources: ReadonlyMap<string, SourceFile>,
  nameOf = (file: string) => file,
): Finding[] {
  const fingerprints = fingerprintsOf(sorted, nameOf);
  const redactorFor = (path: string, known = ''): Redact => {
    const source = sources.get(path);
    return source ? redactorOfFile(source) : redactorOf(known);
  };
  return sorted.map(({ fix, knownBy: _knownBy, sameAs: _sameAs, ...finding }, index) => {
    const { file, line, column, endLine = line, endColumn = column, excerpt } = finding;
    const redact = redactorFor(file, excerpt?.text);
    const kept = fix && keepFix(fix, sources.get(fix.file), redactorFor(fix.file));
    return {
      ...finding,
      file: nameOf(file),
      endLine,
      endColumn,
      ...(excerpt && { excerpt: { ...excerpt, text: redactExcerpt(excerpt, line, sources.get(file), redact) } }),
      message: redact(finding.message),
      help: redact(finding.help),
      fingerprint: fingerprints[index] ?? '',
      fixable: fix !== undefined,
      ...(kept && { fix: kept }),
    };
  });
}

/**
 * Hashes the rule, the file and the text of the line, and counts equal ones from the top. It leaves out the line's
 * number and the message, so that neither an edit elsewhere nor a reworded rule changes it.
 */
export function fingerprintsOf(sorted: readonly RawFinding[], nameOf: (file: string) => string): string[] {
  const seen = new Map<string, number>();
  return sorted.map(({ rule, file, excerpt, knownBy }) => {
    const line = (knownBy?.excerpt ?? excerpt)?.text.replace(/\s+/g, ' ').replace(/^ |,? ?$/g, '') ?? '';
    const identity = [rule, nameOf(file), line].join('\n');
    const nth = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, nth);
    return hashOf(`${identity}\n${nth}`);
  });
}

/** An edge of the excerpt may cut a credential, so the text on both sides is redacted with it. */
function redactExcerpt(
  { text, column }: { text: string; column: number },
  line: number,
  source: SourceFile | undefined,
  redact: Redact,
): string {
  if (!source) return redact(text);
  const start = (lineStarts(source)[line - 1] ?? 0) + column - 1;
  const before = source.text.slice(Math.max(0, start - PIECE_LENGTH), start);
  const after = source.text.slice(start + text.length, start + text.length + PIECE_LENGTH);
  return redact(before + text + after).slice(before.length, before.length + text.length);
}

/** A fix with stars in it would destroy the credential, so such a fix is not shown at all. */
function keepFix(fix: Fix, source: SourceFile | undefined, redact: Redact): FindingFix | undefined {
  if (fix.kind !== 'edit') return fix;
  if (!source || fix.edits.some(({ text }) => redact(text) !== text)) return undefined;
  return { ...fix, edits: fix.edits.map(({ start, end, text }) => ({ ...rangeOf(source, start, end), text })) };
}
