import type { Finding, LintReport } from '../core/lint-report.ts';
import { formatCount, plural, printable, wordsOf } from '../core/text.ts';

export function countFindings({ counts, known, suppressed, skipped }: LintReport): string {
  const extras = { INFO: counts.info, known, suppressed, skipped: skipped.length };
  return [
    `${formatCount(counts.critical)} CRITICAL`,
    `${formatCount(counts.warning)} WARNING`,
    ...Object.entries(extras).flatMap(([name, count]) => (count > 0 ? `${formatCount(count)} ${name}` : [])),
  ].join(', ');
}

export function listChecked({ checked }: LintReport): string {
  const kinds = Object.entries(checked)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => {
      const nouns = wordsOf(kind, ' ').replace(/^(json|mcp|lsp)\b/, (word) => word.toUpperCase());
      return plural(count, nouns.replace(/s$/, ''), nouns);
    });
  return `Checked ${kinds.join(', ') || 'nothing'}`;
}

/** What `--fix` did or could do, when there is anything to say. */
export function describeFixes({ fixes, findings }: LintReport): string[] {
  if (!fixes) {
    const count = findings.filter(({ fixable }) => fixable).length;
    return count > 0 ? [`--fix mends ${plural(count, 'finding')}`] : [];
  }
  if (fixes.length === 0) return ['Nothing to fix'];
  return [true, false].flatMap((written) => {
    const files = fixes.filter((fix) => fix.written === written);
    const count = files.reduce((sum, { rules }) => sum + rules.length, 0);
    const verb = written ? 'Fixed' : 'Would fix';
    return files.length > 0 ? `${verb} ${plural(count, 'finding')} in ${plural(files.length, 'file')}` : [];
  });
}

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
