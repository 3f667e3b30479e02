// What the formats share in showing findings, of any section.
import type { Finding, LintReport, Severity, Skipped } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { formatCount, plural, printable, wordsOf } from '../core/text.ts';
import { formatLocation, topOf } from '../source/location.ts';
import type { Detail } from './reporter.ts';
import type { Table } from './section.ts';

type Counted = Pick<LintReport, 'findings'> &
  Partial<Pick<LintReport, 'known' | 'suppressed' | 'skipped' | 'listedElsewhere'>>;

export const countOf = (findings: readonly Finding[], wanted: Severity): number =>
  findings.filter(({ severity }) => severity === wanted).length;

export function countFindings({
  findings,
  known = 0,
  suppressed = 0,
  skipped = [],
  listedElsewhere = 0,
}: Counted): string {
  const extras = {
    INFO: countOf(findings, 'info'),
    'listed elsewhere': listedElsewhere,
    known,
    suppressed,
    skipped: skipped.length,
  };
  return [
    `${formatCount(countOf(findings, 'critical'))} CRITICAL`,
    `${formatCount(countOf(findings, 'warning'))} WARNING`,
    ...Object.entries(extras).flatMap(([name, total]) => (total > 0 ? `${formatCount(total)} ${name}` : [])),
  ].join(', ');
}

/** Of a kind with more findings than this, only the first few are shown whole. */
const MOST_UNGROUPED = 4;
const SHOWN_OF_GROUP = 3;
const PLACES_OF_GROUP = 5;

/** The findings of one rule and severity that follow the first few. */
export interface Repeats extends Pick<Finding, 'rule' | 'severity'> {
  readonly findings: readonly Finding[];
  /** The first few places, and then an ellipsis if there are more. */
  readonly places: readonly string[];
}

/** For the formats that people read. CRITICAL findings are of a kind only when they say the very same thing. */
export function groupRepeats(all: readonly Finding[], detail: Detail): { shown: Finding[]; groups: Repeats[] } {
  const kindOf = ({ rule, severity, message }: Finding) => `${rule} ${severity === 'critical' ? message : severity}`;
  const kinds = detail === 'verbose' ? [] : [...groupBy(all, kindOf).values()];
  const groups = kinds.flatMap((kind) => {
    const findings = kind.slice(SHOWN_OF_GROUP);
    if (!kind[0] || kind.length <= MOST_UNGROUPED) return [];
    const places = findings.slice(0, PLACES_OF_GROUP).map(formatLocation);
    if (findings.length > places.length) places.push('…');
    return { rule: kind[0].rule, severity: kind[0].severity, findings, places };
  });
  const grouped = new Set(groups.flatMap(({ findings }) => findings));
  return { shown: all.filter((finding) => !grouped.has(finding)), groups };
}

/** `2 skills, 1 MCP server`. */
export const listKinds = (checked: LintReport['checked']): string =>
  Object.entries(checked)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => {
      const nouns = wordsOf(kind, ' ').replace(/^(json|mcp|lsp)\b/, (word) => word.toUpperCase());
      return plural(count, nouns.replace(/s$/, ''), nouns);
    })
    .join(', ');

export const listChecked = ({ checked }: Pick<LintReport, 'checked'>): string =>
  `Checked ${listKinds(checked) || 'nothing'}`;

export const skippedTable = (skipped: readonly Skipped[]): Table => ({
  title: 'Not checked',
  subject: 'File',
  rows: skipped.map(({ file, reason }) => ({ name: file, status: 'skipped', note: reason, at: topOf(file) })),
});

/** The finding's first line, safe to print, cut where its range starts and ends. */
export function splitExcerpt(finding: Finding): { before: string; marked: string; after: string } | undefined {
  const { excerpt, line, column, endLine, endColumn } = finding;
  if (!excerpt?.text.trim()) return undefined;
  const start = Math.max(0, column - excerpt.column);
  const end = Math.max(start, endLine > line ? excerpt.text.trimEnd().length : endColumn - excerpt.column);
  return {
    before: `${excerpt.column > 1 ? '…' : ''}${printable(excerpt.text.slice(0, start))}`,
    marked: printable(excerpt.text.slice(start, end)),
    after: printable(excerpt.text.slice(end)),
  };
}

/**
 * Safe to print. A carriage return shows as it does in git, since it may be all that a fix changes. GitHub takes a
 * line that starts with `::` for a command, even after the space that marks an unchanged line.
 */
export const diffLines = (diff: string): string[] =>
  diff
    .replace(/\n$/, '')
    .replaceAll('\r', '^M')
    .split('\n')
    .map((line) => printable(line).replace(/^(\s*)::/, '$1\\u003a:'));
