import { STUB_JUDGE, type CaseResult, type CasesReport, type CaseTally } from '../../core/cases-report.ts';
import { groupBy } from '../../core/lists.ts';
import { formatCount, plural, printable } from '../../core/text.ts';
import { columns, INDENT, statusWord, type Style } from '../console/style.ts';
import { formatDollars, formatTally } from '../figures.ts';
import type { Row, Section, SectionModule, Status } from '../section.ts';

export const cases: SectionModule<CasesReport> = { outline: outlineCases, console: casesLines };

/** In a larger run, the table stands for the cases that passed. */
const MOST_LISTED = 50;
const MOST_NAMED = 5;

function outlineCases(report: CasesReport): Section {
  const { tokens, cost, stopped } = report;
  const rateHeading = rateHeadingOf(report);
  const suites = report.suites.map(({ name, counts, passRate, durationMs, cost: spent }) => ({
    name,
    figures: {
      Cases: formatCount(counts.pass + counts.fail + counts.error + counts.skipped),
      [rateHeading]: formatRate(passRate),
      Duration: formatDuration(durationMs),
      ...(cost !== undefined && { Cost: formatDollars(spent) }),
    },
  }));
  return {
    title: 'Golden cases',
    outcome: report.verdict,
    summary: summarizeCases(report),
    facts: [
      `${plural(tokens.used, 'token')}${cost === undefined ? '' : ` (${formatDollars(cost)})`} in ${formatDuration(report.durationMs)}; the cap is ${formatCount(tokens.hard)}`,
      ...(report.shard ? [`Shard ${report.shard}`] : []),
    ],
    warnings: report.warnings,
    charts: { tokens: { count: tokens.used, hard: tokens.hard } },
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

const statusOf = ({ status, severity }: CaseResult): Status =>
  status === 'fail' && severity !== 'critical' ? severity : status;

function caseRow(result: CaseResult): Row {
  const { id, failures, file, line, output, previous } = result;
  return {
    name: id,
    status: statusOf(result),
    rule: 'golden-case',
    figures: { Place: `${file}:${line}` },
    at: { file, line, column: 1 },
    note: [failures[0], judgeNoteOf(result), previous && `was ${previous}`].filter(Boolean).join('; ') || undefined,
    details: [...failures.slice(1), ...(output === undefined ? [] : [`Output: ${output}`])],
  };
}

function casesLines(report: CasesReport, style: Style): string[] {
  const { colors, detail } = style;
  const { results, stopped, tokens } = report;
  const listAll = detail === 'verbose' || (detail === 'normal' && results.length <= MOST_LISTED);
  const isListed = ({ status, judge }: CaseResult) =>
    status === 'skipped' ? detail === 'verbose' : status !== 'pass' || listAll || (judge && detail !== 'quiet');
  const moved = results.filter(({ previous }) => previous);
  const verdict = { pass: colors.green('PASSED'), fail: colors.red('FAILED'), warn: colors.yellow('WARNINGS') };
  return [
    `${colors.bold('Golden cases')}${report.shard ? `, shard ${report.shard}` : ''}`,
    ...results.filter(isListed).flatMap((result) => resultLines(result, style)),
    ...(detail === 'verbose' ? [] : skippedLines(results, style)),
    ...(moved.length > 0 ? ['', 'Moved since the run before:'] : []),
    ...moved.map(({ id, previous, status }) => `  ${printable(id)}: ${previous} → ${status}`),
    '',
    ...columns([
      ['Suite', 'Passed', rateHeadingOf(report), 'Duration', 'Cost'],
      ...(detail === 'quiet' ? [] : report.suites.map((suite) => cellsOf(suite.name, suite))),
      cellsOf('Total', report),
    ]),
    '',
    `Used ${plural(tokens.used, 'token')} (cap ${formatCount(tokens.hard)})${report.trace ? `; trace in ${printable(report.trace)}` : ''}`,
    ...report.warnings.map((warning) => `${colors.yellow('warning')}: ${printable(warning)}`),
    ...(stopped ? [`${colors.red('STOPPED')}: ${printable(stopped.message)}`] : []),
    `Cases ${report.verdict === 'incomplete' ? colors.yellow('NO VERDICT') : verdict[report.verdict]}: ${summarizeCases(report)}`,
  ];
}

function resultLines(result: CaseResult, style: Style): string[] {
  const { colors } = style;
  const { id, status, file, line, failures, output } = result;
  const notes = [status !== 'pass' && `${file}:${line}`, judgeNoteOf(result)].filter(Boolean).join('; ');
  return [
    `${statusWord(statusOf(result), style)} ${printable(id)}${notes && colors.dim(` (${printable(notes)})`)}`,
    ...failures.map((failure) => INDENT + printable(failure)),
    ...(output === undefined ? [] : [INDENT + colors.dim(`output: ${printable(output) || '(none)'}`)]),
  ];
}

function skippedLines(results: readonly CaseResult[], { colors }: Style): string[] {
  const skipped = results.filter(({ status }) => status === 'skipped');
  return [...groupBy(skipped, ({ failures }) => failures.join('; '))].flatMap(([reason, group]) => {
    const ids = group.slice(0, MOST_NAMED).map(({ id }) => id);
    const more = group.length > ids.length ? ` and ${formatCount(group.length - ids.length)} more` : '';
    return [`${colors.yellow('SKIP ')} ${printable(ids.join(', '))}${more}`, INDENT + printable(reason)];
  });
}

const cellsOf = (name: string, { counts, passRate, durationMs, cost }: CaseTally): string[] => [
  name,
  `${formatCount(counts.pass)}/${formatCount(counts.pass + counts.fail + counts.error + counts.skipped)}`,
  formatRate(passRate),
  formatDuration(durationMs),
  formatDollars(cost),
];

/** Rounds down, so that one failure in thousands never reads as 100%. */
const formatRate = (rate: number | null): string => (rate === null ? '-' : `${Math.floor(rate * 1000 + 1e-9) / 10}%`);

const formatDuration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

const judgeNoteOf = ({ judge, score }: CaseResult): string | undefined =>
  judge && `judge: ${judge}${score === undefined ? '' : `, score ${score.toFixed(2)}`}`;

const hasUngated = (results: readonly CaseResult[]): boolean => results.some(({ severity }) => severity !== 'critical');

/** Says so when the rate is not that of all the cases beside it. */
const rateHeadingOf = ({ results }: CasesReport): string =>
  hasUngated(results) ? 'Pass rate (critical)' : 'Pass rate';

function summarizeCases({ counts, passRate, minPassRate, results, notice }: CasesReport): string {
  const stubbed = results.filter(({ judge }) => judge === STUB_JUDGE).length;
  return [
    formatTally(counts),
    ...(passRate === null
      ? []
      : [
          `pass rate ${formatRate(passRate)}${hasUngated(results) ? ' of the critical checks' : ''}, gate ${formatRate(minPassRate)}`,
        ]),
    ...(stubbed > 0 ? [`${formatCount(stubbed)} judged by the ${STUB_JUDGE}, not by a model`] : []),
    ...(notice ? [notice] : []),
  ].join('; ');
}
