import type { CaseListReport, CaseResult, CasesReport, CaseTally } from '../../core/cases-report.ts';
import { groupBy } from '../../core/lists.ts';
import { formatCount, plural, printable } from '../../core/text.ts';
import {
  formatDuration,
  formatRate,
  judgeNoteOf,
  rateHeadingOf,
  summarizeCaseList,
  summarizeCases,
} from '../cases-summary.ts';
import { formatDollars } from '../figures.ts';
import { columns } from './columns.ts';
import type { Style } from './style.ts';

const INDENT = ' '.repeat(6);
/** In a larger run, the table stands for the cases that passed. */
const MOST_LISTED = 50;
const MOST_NAMED = 5;

export function casesLines(report: CasesReport, style: Style): string[] {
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
    ...warningLines(report, style),
    ...(stopped ? [`${colors.red('STOPPED')}: ${printable(stopped.message)}`] : []),
    `Cases ${report.verdict === 'incomplete' ? colors.yellow('NO VERDICT') : verdict[report.verdict]}: ${summarizeCases(report)}`,
  ];
}

function resultLines(result: CaseResult, { colors }: Style): string[] {
  const { id, status, severity, file, line, failures, output } = result;
  const failed = { critical: colors.red('FAIL '), warning: colors.yellow('WARN '), info: colors.dim('INFO ') };
  const word = {
    pass: colors.green('PASS '),
    fail: failed[severity],
    error: colors.yellow('ERROR'),
    skipped: colors.yellow('SKIP '),
  }[status];
  const notes = [status !== 'pass' && `${file}:${line}`, judgeNoteOf(result)].filter(Boolean).join('; ');
  return [
    `${word} ${printable(id)}${notes && colors.dim(` (${printable(notes)})`)}`,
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
  cost === undefined ? '-' : formatDollars(cost),
];

const warningLines = ({ warnings }: CasesReport | CaseListReport, { colors }: Style): string[] =>
  warnings.map((warning) => `${colors.yellow('warning')}: ${printable(warning)}`);

export function caseListLines(report: CaseListReport, style: Style): string[] {
  const { colors, detail } = style;
  const suites = (detail === 'quiet' ? [] : report.suites).flatMap(({ name, file, cases }) => {
    const shown = detail === 'verbose' ? cases : cases.slice(0, MOST_LISTED);
    return [
      `${colors.bold(printable(name))}: ${plural(cases.length, 'case')} in ${printable(file)}`,
      ...shown.map(({ id, tags }) => printable(`  ${id}${tags.length > 0 ? ` [${tags.join(', ')}]` : ''}`)),
      ...(shown.length < cases.length ? [`  and ${formatCount(cases.length - shown.length)} more; see --verbose`] : []),
    ];
  });
  const mark = (report.verdict === 'fail' ? colors.red : colors.yellow)('NO SUITE');
  return [
    ...suites,
    ...report.uncovered.map(({ kind, name, path }) => `${mark} ${printable(`${kind} ${name} (${path})`)}`),
    ...warningLines(report, style),
    summarizeCaseList(report),
  ];
}
