import type { LintReport } from '../../core/lint-report.ts';
import { groupBy } from '../../core/lists.ts';
import { formatCount, plural, printable } from '../../core/text.ts';
import { paintOutcome } from '../console/style.ts';
import { countFindings, listChecked, skippedTable } from '../findings.ts';
import type { SectionModule } from '../section.ts';

export const lint: SectionModule<LintReport> = {
  outline: (report) => ({
    title: 'Tier 1: lint',
    outcome: report.verdict,
    summary: countFindings(report),
    facts: [listChecked(report), ...describeUnchecked(report), ...describeFixes(report), ...report.notes],
    findings: report.findings,
    fixes: report.fixes,
    plugins: report.plugins,
    tables: [skippedTable([...report.skipped, ...(report.unchecked ?? []).filter(({ shipped }) => shipped)])],
    rules: report.rules,
  }),
  console: (report, style, { summary }) => [
    ...report.skipped.map(({ file, reason }) => `${style.colors.yellow('SKIPPED')} ${printable(`${file}: ${reason}`)}`),
    ...(report.skipped.length > 0 ? [''] : []),
    ...report.notes.map(printable),
    paintOutcome(report.verdict, `Tier 1: ${summary}`, style),
    listChecked(report),
    ...describeUnchecked(report).map(printable),
    ...describeFixes(report),
  ],
};

/** One line for each reason. The JSON report lists every file. */
const describeUnchecked = ({ unchecked = [] }: LintReport): string[] =>
  [...groupBy(unchecked, ({ reason }) => reason)].map(([reason, [first, ...others]]) => {
    const more = others.length > 0 ? ` and ${formatCount(others.length)} more` : '';
    return `Left out ${first?.file}${more}: ${reason}`;
  });

/** What `--fix` did or could do, when there is anything to say. */
function describeFixes({ fixes, findings }: LintReport): string[] {
  if (!fixes) {
    // Only a run with --fix finds out whether a fix is safe to make.
    const count = findings.filter(({ fixable }) => fixable).length;
    return count > 0 ? [`${plural(count, 'finding has', 'findings have')} a fix; try --fix`] : [];
  }
  if (fixes.length === 0) return ['Nothing to fix'];
  return [true, false].flatMap((written) => {
    const files = fixes.filter((fix) => fix.written === written);
    const count = files.reduce((sum, { rules }) => sum + rules.length, 0);
    const verb = written ? 'Fixed' : 'Would fix';
    return files.length > 0 ? `${verb} ${plural(count, 'finding')} in ${plural(files.length, 'file')}` : [];
  });
}
