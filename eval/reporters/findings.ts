// What the formats share in showing findings, of any section.
import type { Finding, LintReport, Skipped } from '../core/lint-report.ts';
import { formatCount, plural, printable, wordsOf } from '../core/text.ts';
import { topOf } from '../source/location.ts';
import type { Table } from './section.ts';

type Counted = Pick<LintReport, 'findings'> & Partial<Pick<LintReport, 'known' | 'suppressed' | 'skipped'>>;

export function countFindings({ findings, known = 0, suppressed = 0, skipped = [] }: Counted): string {
  const count = (wanted: Finding['severity']) => findings.filter(({ severity }) => severity === wanted).length;
  const extras = { INFO: count('info'), known, suppressed, skipped: skipped.length };
  return [
    `${formatCount(count('critical'))} CRITICAL`,
    `${formatCount(count('warning'))} WARNING`,
    ...Object.entries(extras).flatMap(([name, total]) => (total > 0 ? `${formatCount(total)} ${name}` : [])),
  ].join(', ');
}

export function listChecked({ checked }: Pick<LintReport, 'checked'>): string {
  const kinds = Object.entries(checked)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => {
      const nouns = wordsOf(kind, ' ').replace(/^(json|mcp|lsp)\b/, (word) => word.toUpperCase());
      return plural(count, nouns.replace(/s$/, ''), nouns);
    });
  return `Checked ${kinds.join(', ') || 'nothing'}`;
}

export const skippedTable = (skipped: readonly Skipped[]): Table => ({
  title: 'Not checked',
  subject: 'File',
  rows: skipped.map(({ file, reason }) => ({ name: file, status: 'skipped', note: reason, at: topOf(file) })),
});

/** The finding's line, safe to print, in two parts that meet at its column. */
export function splitExcerpt({ excerpt, column }: Finding): { before: string; after: string } | undefined {
  if (!excerpt?.text.trim()) return undefined;
  const cut = Math.max(0, column - excerpt.column);
  return {
    before: `${excerpt.column > 1 ? '…' : ''}${printable(excerpt.text.slice(0, cut))}`,
    after: printable(excerpt.text.slice(cut)),
  };
}

/** Safe to print. A carriage return shows as it does in git, since it may be all that a fix changes. */
export const diffLines = (diff: string): string[] =>
  diff.replace(/\n$/, '').replaceAll('\r', '^M').split('\n').map(printable);
