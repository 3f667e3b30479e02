import { describeHolds, type CaseListReport, type SessionsSummary, type Unreached } from '../../core/cases-report.ts';
import { formatCount, plural } from '../../core/text.ts';
import { formatLocation, topOf } from '../../source/location.ts';
import type { SectionModule } from '../section.ts';

export const caseList: SectionModule<CaseListReport> = {
  outline: (report) => ({
    title: 'Case suites',
    outcome: report.verdict,
    summary: summarizeCaseList(report),
    facts: [...(report.sessions ?? []).map(describeSessions), ...describeWritten(report)],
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
        rows: (report.written ? [] : report.suites).flatMap(({ name, command, cases }) =>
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
      {
        title: 'With no case',
        subject: 'Part',
        rows: (report.unreached ?? []).map(({ kind, name, at }) => ({
          name,
          figures: { Place: formatLocation(at) },
          note: UNREACHED[kind],
        })),
      },
      {
        title: 'What would be blocked',
        subject: 'Decision',
        rows: (report.sessions ?? []).flatMap(({ blocked }) =>
          blocked.map(({ input, decision, reason }) => ({
            name: decision,
            note: input,
            details: reason ? [reason] : [],
          })),
        ),
      },
    ],
    rules: { 'missing-suite': { severity: 'critical', why: 'No suite checks this skill or module.' } },
  }),
};

const UNREACHED: Readonly<Record<Unreached['kind'], string>> = {
  hook: 'no case reaches this hook',
  guard: 'no case expects this hook to block a call',
  script: 'no case runs this script',
  server: 'no case starts this server',
  tool: 'no case calls this tool',
};

const describeSessions = ({ plugin, calls, prompts, tried, held, unanswered }: SessionsSummary): string =>
  `Of ${plural(calls, 'distinct call')} and ${plural(prompts, 'prompt')}, ${formatCount(tried)} reached a hook of ${plugin}; ` +
  `${formatCount(held)} would be blocked or asked about${unanswered > 0 ? `, and ${formatCount(unanswered)} got no answer` : ''}`;

const describeWritten = ({ written }: CaseListReport): string[] =>
  written
    ? [
        `Wrote ${written.file}: ${describeHolds(written.holds)}`,
        'Read it before you commit it: it records what the plugin does today, right or wrong',
      ]
    : [];

function summarizeCaseList({ suites, uncovered, unreached = [] }: CaseListReport): string {
  const cases = suites.reduce((sum, suite) => sum + suite.cases.length, 0);
  const lacking = uncovered.length > 0 ? `; ${formatCount(uncovered.length)} with no suite` : '';
  const gaps = unreached.length > 0 ? `; ${plural(unreached.length, 'part')} with no case` : '';
  return `${plural(cases, 'valid case')} in ${plural(suites.length, 'suite')}, not run${lacking}${gaps}`;
}
