import type { CaseListReport, CaseResult, CasesReport } from '../../core/cases-report.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import {
  formatDuration,
  formatRate,
  judgeNoteOf,
  rateHeadingOf,
  summarizeCaseList,
  summarizeCases,
} from '../cases-summary.ts';
import { dollars } from './figures.ts';
import type { Row, Section } from './section.ts';

export function outlineCases(report: CasesReport): Section {
  const { tokens, cost, stopped } = report;
  const rateHeading = rateHeadingOf(report);
  const suites = report.suites.map(({ name, counts, passRate, durationMs, cost: spent }) => ({
    name,
    figures: {
      Cases: formatCount(counts.pass + counts.fail + counts.error + counts.skipped),
      [rateHeading]: formatRate(passRate),
      Duration: formatDuration(durationMs),
      ...(cost !== undefined && { Cost: dollars(spent) }),
    },
  }));
  return {
    id: 'cases',
    title: 'Golden cases',
    outcome: report.verdict,
    summary: summarizeCases(report),
    facts: [
      `${plural(tokens.used, 'token')}${cost === undefined ? '' : ` (${dollars(cost)})`} in ${formatDuration(report.durationMs)}; the cap is ${formatCount(tokens.hard)}`,
      ...(report.shard ? [`Shard ${report.shard}`] : []),
      ...report.warnings.map((warning) => `Warning: ${warning}`),
    ],
    problems:
      stopped && stopped.cause !== 'fail-fast'
        ? [{ name: 'The run', status: stopped.cause === 'cap' ? 'fail' : 'error', note: stopped.message }]
        : [],
    tables: [
      { title: 'Suites', subject: 'Suite', rows: suites },
      { title: 'Cases', subject: 'Case', rows: report.results.map(caseRow) },
    ],
    rules: { 'golden-case': { severity: 'critical', why: 'The output is not what the case expects.' } },
  };
}

function caseRow(result: CaseResult): Row {
  const { id, status, severity, failures, file, line, output, previous } = result;
  return {
    name: id,
    status: status === 'fail' && severity !== 'critical' ? severity : status,
    rule: 'golden-case',
    figures: { Place: `${file}:${line}` },
    at: { file, line, column: 1 },
    note: [failures[0], judgeNoteOf(result), previous && `was ${previous}`].filter(Boolean).join('; ') || undefined,
    details: [...failures.slice(1), ...(output === undefined ? [] : [`Output: ${output}`])],
  };
}

export const outlineCaseList = (report: CaseListReport): Section => ({
  id: 'caseList',
  title: 'Case suites',
  outcome: report.verdict,
  summary: summarizeCaseList(report),
  facts: report.warnings.map((warning) => `Warning: ${warning}`),
  problems: [],
  tables: [
    {
      title: 'Suites',
      subject: 'Suite',
      rows: report.suites.map(({ name, file, cases }) => ({
        name,
        figures: { Cases: formatCount(cases.length) },
        note: file,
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
});
