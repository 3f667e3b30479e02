import {
  STUB_JUDGE,
  type CaseResult,
  type CasesReport,
  type CaseRun,
  type CaseTally,
  type HookOutcome,
  type Rate,
  type RubricRecord,
  type TriggerTally,
} from '../../core/cases-report.ts';
import { groupBy } from '../../core/lists.ts';
import { formatCount, plural, printable, truncate } from '../../core/text.ts';
import { adviceLines, columns, INDENT, statusWord } from '../console/style.ts';
import { formatDollars, formatTally, NO_FIGURE } from '../figures.ts';
import type { Row, Section, SectionModule, Status, Style } from '../section.ts';
import { listTemperatures } from './judge-run.ts';

/** Its console lines are its own: a failure is a paragraph that no table's row holds well, and the totals come last. */
export const cases: SectionModule<CasesReport> = { outline: outlineCases, console: casesLines };

/** In a larger run, the table stands for the cases that passed. */
const MOST_LISTED = 50;
const MOST_NAMED = 5;
const LINE_LENGTH = 300;

function outlineCases(report: CasesReport): Section {
  const { tokens, cost, stopped } = report;
  const rateHeading = rateHeadingOf(report);
  const suites = report.suites.map(({ name, counts, passRate, durationMs, cost: spent }) => ({
    name,
    figures: {
      Cases: formatCount(totalOf(counts)),
      [rateHeading]: formatRate(passRate),
      Duration: formatDuration(durationMs),
      ...(cost !== undefined && { Cost: formatDollars(spent) }),
    },
  }));
  return {
    title: 'Golden cases',
    outcome: report.plan ? 'dry-run' : report.verdict,
    summary: summarizeCases(report),
    facts: [
      `${plural(tokens.used, 'token')}${cost === undefined ? '' : ` (${formatDollars(cost)})`} in ${formatDuration(report.durationMs)}; the cap is ${formatCount(tokens.hard)}`,
      ...(report.shard ? [`Shard ${report.shard}`] : []),
      ...judgeFacts(report),
    ],
    warnings: report.warnings,
    charts: tokens.used > 0 ? { tokens: { count: tokens.used, hard: tokens.hard } } : undefined,
    problems:
      stopped && stopped.cause !== 'fail-fast'
        ? [{ name: 'The run', status: stopped.cause === 'cap' ? 'fail' : 'error', note: stopped.message }]
        : [],
    tables: [
      { title: 'Suites', subject: 'Suite', rows: suites },
      { title: 'Triggers', subject: 'Skill', rows: (report.triggers ?? []).map(triggerRow) },
      { title: 'Cases', subject: 'Case', rows: report.results.map(caseRow) },
    ],
    rules: { 'golden-case': { severity: 'critical', why: 'The output is not what the case expects.' } },
  };
}

const statusOf = ({ status, severity, waysRound }: CaseResult): Status =>
  status === 'pass' && waysRound ? 'warning' : status === 'fail' && severity !== 'critical' ? severity : status;

/** All that is wrong with a case. */
const problemsOf = ({ failures, waysRound = [] }: CaseResult): string[] => [
  ...failures,
  ...waysRound.map(({ how, command }) => `the same call gets through ${how}: ${JSON.stringify(command)}`),
];

function caseRow(result: CaseResult): Row {
  const { id, file, line, repeats, previous } = result;
  const failures = problemsOf(result);
  return {
    name: id,
    status: statusOf(result),
    rule: 'golden-case',
    figures: { Place: `${file}:${line}` },
    at: { file, line, column: 1 },
    note:
      [failures[0], replayNoteOf(result), repeatNoteOf(result), judgeNoteOf(result), previous && `was ${previous}`]
        .filter(Boolean)
        .join('; ') || undefined,
    details: [
      ...failures.slice(1),
      ...(repeats ? [`Runs: ${repeats.runs.map((run) => run.status).join(', ')}`] : []),
      ...(result.toolCalls ?? []).map((call) => `Tool: ${describeCall(call)}`),
      ...hookLines(result),
      ...observedLines(result),
      ...(result.output === undefined ? [] : [`Output: ${result.output || '(none)'}`]),
    ],
  };
}

const describeCall = ({ name, input, failed }: NonNullable<CaseRun['toolCalls']>[number]): string =>
  `${name} ${truncate(JSON.stringify(input) ?? '', LINE_LENGTH)}${failed ? ' (failed)' : ''}`;

const HOOK_WORDS: Readonly<Record<HookOutcome['status'], string>> = {
  ran: 'ran',
  error: 'hook error',
  'never-ran': 'never ran',
  untested: 'not tested',
  unmatched: 'not fired',
};

function hookLines({ hooks }: CaseRun): string[] {
  if (hooks?.length === 0) return ['the plugin has no hook on this event'];
  return (hooks ?? []).flatMap(({ hook, at, status, exitCode, decision = 'none', stdout, stderr, notes }) => {
    const facts = [HOOK_WORDS[status], exitCode !== undefined && `exit ${exitCode}`, decision !== 'none' && decision];
    return [
      `hook ${at} (${facts.filter(Boolean).join(', ')}): ${truncate(hook, LINE_LENGTH)}`,
      ...(stdout ? [`  stdout: ${truncate(stdout, LINE_LENGTH)}`] : []),
      ...stderrLines(stderr),
      ...notes.filter((note) => !stderr?.endsWith(note)).map((note) => `  ${note}`),
    ];
  });
}

function observedLines({ observed }: CaseRun): string[] {
  if (!observed) return [];
  const { what, exitCode, stderr, written, network } = observed;
  const listed = (label: string, names: readonly string[]) =>
    names.length > 0 ? [`  ${label}: ${truncate(names.join(', '), LINE_LENGTH)}`] : [];
  return [
    `ran${exitCode === undefined ? '' : ` (exit ${exitCode})`}: ${truncate(what, LINE_LENGTH)}`,
    ...stderrLines(stderr),
    ...listed('wrote', written),
    ...listed('tried to reach', network),
  ];
}

/** A stack trace ends with its cause. */
const stderrLines = (stderr = ''): string[] =>
  stderr ? [`  stderr: ${stderr.length > LINE_LENGTH ? '…' : ''}${stderr.slice(-LINE_LENGTH)}`] : [];

function triggerRow({ skill, recall, falseFires, unanswered, takenBy }: TriggerTally): Row {
  const takers = takenBy.map((taker) => `${taker.skill} (${formatCount(taker.cases.length)})`);
  return {
    name: skill,
    figures: {
      Recall: describeRate(recall),
      'False fires': describeRate(falseFires),
      Unanswered: formatCount(unanswered),
      'Lost to': takers.join(', ') || NO_FIGURE,
    },
  };
}

function triggerLines({ triggers = [] }: CasesReport): string[] {
  const rows = triggers.map(triggerRow);
  const headings = ['Skill', ...Object.keys(rows[0]?.figures ?? {})];
  const cells = rows.map(({ name, figures = {} }) => [name, ...Object.values(figures)]);
  return rows.length > 0 ? ['', ...columns([headings, ...cells])] : [];
}

const judgeFacts = ({ temperatures = [], rubrics = [] }: CasesReport): string[] => [
  ...(temperatures.length > 0 ? [`The judge ran at ${listTemperatures(temperatures)}`] : []),
  ...rubrics.map(describeRecord),
];

const describeRecord = ({ name, record, command }: RubricRecord): string =>
  `Rubric ${name} has ${record === 'missing' ? 'no' : `a ${record}`} record with this judge${command ? `; run ${command}` : ''}`;

function describeRate({ count, of, rate, interval }: Rate): string {
  const [low, high] = interval?.map((end) => Math.round(end * 100)) ?? [];
  return rate === null ? NO_FIGURE : `${count}/${of} = ${formatRate(rate)}, 95% CI ${low}–${high}%`;
}

const RECORDING_WORDS = { fresh: 'replayed', stale: 'replayed, stale', missing: 'no recording', written: 'recorded' };

const replayNoteOf = ({ recording }: CaseResult): string | undefined => recording && RECORDING_WORDS[recording.state];

const repeatNoteOf = ({ repeats }: CaseResult): string | undefined =>
  repeats?.of ? `${repeats.flaky ? 'FLAKY, ' : ''}passed ${describeRate(repeats)}` : undefined;

function planLines(report: CasesReport, style: Style, section: Section): string[] {
  const beyond = report.results.slice(report.plan?.cases);
  const planned = report.results.slice(0, report.plan?.cases);
  const shown = style.detail === 'verbose' || (style.detail === 'normal' && planned.length <= MOST_LISTED);
  return [
    `${style.colors.bold('Golden cases')} (dry run)${report.shard ? `, shard ${report.shard}` : ''}`,
    ...(shown ? planned : []).map(
      ({ id, failures }) => `${statusWord('skipped', style, true)} ${printable(`${id} (${failures[0]})`)}`,
    ),
    ...skippedLines(beyond, style),
    ...judgeFacts(report).map(printable),
    ...adviceLines(section, style),
    `Cases DRY RUN: ${section.summary}`,
  ];
}

function casesLines(report: CasesReport, style: Style, section: Section): string[] {
  if (report.plan) return planLines(report, style, section);
  const { colors, detail } = style;
  const { results, stopped, tokens } = report;
  const listAll = detail === 'verbose' || (detail === 'normal' && results.length <= MOST_LISTED);
  const isListed = ({ status, judge, repeats, waysRound }: CaseResult) =>
    status === 'skipped'
      ? detail === 'verbose'
      : status !== 'pass' || listAll || waysRound || repeats?.flaky || (judge && detail !== 'quiet');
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
    ...triggerLines(report),
    '',
    ...judgeFacts(report).map(printable),
    `Used ${plural(tokens.used, 'token')} (cap ${formatCount(tokens.hard)})${report.trace ? `; trace in ${printable(report.trace)}` : ''}`,
    ...adviceLines(
      { ...section, problems: stopped && [{ name: 'STOPPED', status: 'error', note: stopped.message }] },
      style,
    ),
    `Cases ${report.verdict === 'incomplete' ? colors.yellow('NO VERDICT') : verdict[report.verdict]}: ${section.summary}`,
  ];
}

function resultLines(result: CaseResult, style: Style): string[] {
  const { colors, detail } = style;
  const { id, status, file, line } = result;
  const isShown = status !== 'pass' || detail === 'verbose';
  const { output, toolCalls = [] } = isShown ? result : {};
  const calls = detail === 'verbose' ? toolCalls : toolCalls.slice(0, MOST_NAMED);
  const notes = [
    statusOf(result) !== 'pass' && `${file}:${line}`,
    replayNoteOf(result),
    repeatNoteOf(result),
    judgeNoteOf(result),
  ]
    .filter(Boolean)
    .join('; ');
  return [
    `${statusWord(statusOf(result), style)} ${printable(id)}${notes && colors.dim(` (${printable(notes)})`)}`,
    ...problemsOf(result).map((failure) => INDENT + printable(failure)),
    ...(isShown ? [...hookLines(result), ...observedLines(result)] : []).map((text) => INDENT + printable(text)),
    ...calls.map((call) => INDENT + colors.dim(`tool: ${printable(describeCall(call))}`)),
    ...(calls.length < toolCalls.length
      ? [INDENT + colors.dim(`and ${plural(toolCalls.length - calls.length, 'more call')}`)]
      : []),
    ...(output === undefined
      ? []
      : [INDENT + colors.dim(`output: ${printable(truncate(output, LINE_LENGTH)) || '(none)'}`)]),
  ];
}

function skippedLines(results: readonly CaseResult[], style: Style): string[] {
  const skipped = results.filter(({ status }) => status === 'skipped');
  return [...groupBy(skipped, ({ failures }) => failures.join('; '))].flatMap(([reason, group]) => {
    const ids = group.slice(0, MOST_NAMED).map(({ id }) => id);
    const more = group.length > ids.length ? ` and ${formatCount(group.length - ids.length)} more` : '';
    return [`${statusWord('skipped', style)} ${printable(ids.join(', '))}${more}`, INDENT + printable(reason)];
  });
}

const totalOf = ({ pass, fail, error, skipped }: CaseTally['counts']): number => pass + fail + error + skipped;

const cellsOf = (name: string, { counts, passRate, durationMs, cost }: CaseTally): string[] => [
  name,
  `${formatCount(counts.pass)}/${formatCount(totalOf(counts))}`,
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

function summarizeCases({
  counts,
  passRate,
  minPassRate,
  results,
  notice,
  plan,
  tokens,
  leftOut,
}: CasesReport): string {
  const said = notice ? [notice] : [];
  if (plan)
    return [
      `${plural(plan.cases, 'case')} would take ${plural(plan.runs, 'run')} and ${plural(plan.judgeCalls, 'judge call')}, on the ${plan.target} target`,
      `the run stops past ${plural(tokens.hard, 'token')}${plan.maxCost === undefined ? '' : ` or ${formatDollars(plan.maxCost)}`}`,
      ...said,
    ].join('; ');
  const counted = (words: string, ...states: readonly string[]) => {
    const { length } = results.filter(({ recording }) => recording && states.includes(recording.state));
    return length > 0 ? [`${formatCount(length)} ${words}`] : [];
  };
  const flaky = results.filter(({ repeats }) => repeats?.flaky).length;
  const bypassed = results.filter(({ waysRound }) => waysRound).length;
  const stubbed = results.filter(({ judge }) => judge === STUB_JUDGE).length;
  return [
    formatTally(counts),
    ...(passRate === null
      ? []
      : [
          `pass rate ${formatRate(passRate)}${hasUngated(results) ? ' of the critical checks' : ''}, gate ${formatRate(minPassRate)}`,
        ]),
    ...counted('replayed from a recording, not run on a model', 'fresh', 'stale'),
    ...counted('stale', 'stale'),
    ...counted('with no recording', 'missing'),
    ...counted('recorded', 'written'),
    ...(leftOut ? [`${formatCount(leftOut)} left out for lack of a model or a recording`] : []),
    ...(stubbed > 0 ? [`${formatCount(stubbed)} judged by the ${STUB_JUDGE}, not by a model`] : []),
    ...(bypassed > 0 ? [`${formatCount(bypassed)} with a way round`] : []),
    ...(flaky > 0 ? [`${formatCount(flaky)} flaky`] : []),
    ...said,
  ].join('; ');
}
