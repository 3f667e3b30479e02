import type { CaseListReport } from '../../core/cases-report.ts';
import { formatCount, plural, printable } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { adviceLines, type Style } from '../console/style.ts';
import type { Section, SectionModule } from '../section.ts';

const MOST_LISTED = 50;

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
        title: 'With no suite',
        subject: 'Name',
        rows: report.uncovered.map(({ kind, name, path }) => ({
          name,
          status: report.verdict === 'fail' ? 'fail' : undefined,
          rule: 'missing-suite',
          at: topOf(path),
          note: `the ${kind} has no suite`,
        })),
      },
    ],
    rules: { 'missing-suite': { severity: 'critical', why: 'No suite checks this skill or module.' } },
  }),
  console: caseListLines,
};

function caseListLines(report: CaseListReport, style: Style, section: Section): string[] {
  const { colors, detail } = style;
  const suites = (detail === 'quiet' ? [] : report.suites).flatMap(({ name, file, command, cases }) => {
    const head = `${colors.bold(printable(name))}: ${plural(cases.length, 'case')}`;
    if (command) return `${head}; run ${printable(command)}`;
    const shown = detail === 'verbose' ? cases : cases.slice(0, MOST_LISTED);
    return [
      `${head} in ${printable(file)}`,
      ...shown.map(({ id, tags }) => printable(`  ${id}${tags.length > 0 ? ` [${tags.join(', ')}]` : ''}`)),
      ...(shown.length < cases.length ? [`  and ${formatCount(cases.length - shown.length)} more; see --verbose`] : []),
    ];
  });
  const mark = (report.verdict === 'fail' ? colors.red : colors.yellow)('NO SUITE');
  return [
    ...suites,
    ...report.uncovered.map(({ kind, name, path }) => `${mark} ${printable(`${kind} ${name} (${path})`)}`),
    ...adviceLines(section, style),
    section.summary,
  ];
}

function summarizeCaseList({ suites, uncovered }: CaseListReport): string {
  const cases = suites.reduce((sum, suite) => sum + suite.cases.length, 0);
  const lacking = uncovered.length > 0 ? `; ${formatCount(uncovered.length)} with no suite` : '';
  return `${plural(cases, 'valid case')} in ${plural(suites.length, 'suite')}, not run${lacking}`;
}
