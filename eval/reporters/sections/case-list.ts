import type { CaseListReport } from '../../core/cases-report.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import type { SectionModule } from '../section.ts';

export const caseList: SectionModule<CaseListReport> = {
  outline: (report) => ({
    title: 'Case suites',
    outcome: report.verdict,
    summary: summarizeCaseList(report),
    warnings: report.warnings,
    tables: [
      {
        title: 'Suites',
        subject: 'Suite',
        rows: report.suites.map(({ name, file, command, cases }) => ({
          name,
          figures: { Cases: formatCount(cases.length) },
          note: command ? `${file}; runs with ${command}` : file,
        })),
      },
      {
        title: 'Cases',
        subject: 'Case',
        rows: report.suites.flatMap(({ name, command, cases }) =>
          (command ? [] : cases).map(({ id, tags }) => ({ name: id, figures: { Suite: name }, note: tags.join(', ') })),
        ),
      },
      {
        title: 'With no suite',
        subject: 'Name',
        rows: report.uncovered.map(({ kind, name, path }) => ({
          name,
          status: report.verdict === 'fail' ? 'fail' : undefined,
          rule: 'missing-suite',
          at: topOf(path),
          note: `the ${kind} at ${path} has no suite`,
        })),
      },
    ],
    rules: { 'missing-suite': { severity: 'critical', why: 'No suite checks this skill or module.' } },
  }),
};

function summarizeCaseList({ suites, uncovered }: CaseListReport): string {
  const cases = suites.reduce((sum, suite) => sum + suite.cases.length, 0);
  const lacking = uncovered.length > 0 ? `; ${formatCount(uncovered.length)} with no suite` : '';
  return `${plural(cases, 'valid case')} in ${plural(suites.length, 'suite')}, not run${lacking}`;
}
