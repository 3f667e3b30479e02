import { resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { roundCost } from '../../core/budget.ts';
import { STUB_JUDGE } from '../../core/cases-report.ts';
import type { CaseResult, CaseRun, CasesReport, CasesStop, RubricRecord } from '../../core/cases-report.ts';
import { messageOf } from '../../core/errors.ts';
import { Halt } from '../../core/halt.ts';
import { groupBy } from '../../core/lists.ts';
import { plural, quote, truncate } from '../../core/text.ts';
import type { Scored } from '../../judge/outcome.ts';
import type { Rubric } from '../../judge/rubric.ts';
import type { Workspace } from '../../loader/workspace.ts';
import type { Provider } from '../../providers/provider.ts';
import { reportPath } from '../../source/paths.ts';
import type { Case } from '../case.ts';
import { noCases } from '../load-suites.ts';
import { planCases, type PlanOptions } from '../plan.ts';
import type { Replayer } from '../replay/replayer.ts';
import { resolveSettings } from '../settings.ts';
import { tallyOf, tallyTriggers, verdictOf, verdictWithoutEcho } from './gate.ts';
import { resultOf, runCase, runsOf } from './repeats.ts';
import { openRunner, targetNameOf, type Runner, type RunnerOptions } from './runner.ts';
import { DEFAULT_TRACE, readStatuses, writeTrace } from './trace.ts';

const OUTPUT_SHOWN = 2000;
const ECHO_NOTICE = 'the echo target only repeats the prompt, so no model or service was tested';
const UNCHOSEN_NOTICE = `no target was chosen, and ${ECHO_NOTICE}; add --target agent, or --target echo if that is meant`;

export interface CasesOptions extends PlanOptions, RunnerOptions {
  /** Run only the cases that need no model, replays included, whatever target and judge are set up. */
  readonly withoutModel?: boolean;
  /** Stops the run, which then reports what it has. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Reads the record, and then says whether Tier 2 has checked on a rubric the judge that gave these replies. */
type FindRecord = (rubric: Rubric, provider: Provider) => Promise<(replies: readonly Scored[]) => RubricRecord>;

/** Runs golden cases. It prints nothing, and throws `UsageError` only before the first case has run. */
export async function runCases(
  workspace: Workspace,
  options: CasesOptions,
  findRecord?: FindRecord,
): Promise<CasesReport> {
  const { root } = workspace;
  const settings = resolveSettings(options, options.env, workspace.config.cases);
  const tracePath = resolve((options.tracePath && options.cwd) ?? root, settings.tracePath ?? DEFAULT_TRACE);
  const trace = settings.trace === false ? undefined : reportPath(root, tracePath);
  const ofTrace: string[] = [];
  // Before the cases, so that a large trace's text is gone by the time that they are all held.
  const before = trace === undefined ? undefined : readStatuses(tracePath, trace, (message) => ofTrace.push(message));
  const plan = options.withoutModel
    ? (await import('../replay/without-model.ts')).planWithoutModel(workspace, options)
    : planCases(workspace, options);
  const { cases, warnings } = plan;
  if (cases.length === 0) throw noCases(plan.suites);
  warnings.push(...ofTrace);

  const halt = new Halt<CasesStop>(options.signal);
  let opened: Runner | undefined;
  let replayer: Replayer | undefined;
  try {
    const runner = (opened = await openRunner(workspace, plan, options, halt));
    if (options.record || runner.targetName === 'replay') {
      const mode = options.stale ? 'stale' : options.record ? 'all' : 'none';
      replayer = new (await import('../replay/replayer.ts')).Replayer(cases, runner, mode);
    }
    const run = (each: Case) => (replayer ? replayer.run(each) : runCase(each, runner));
    const shard = options.shard && `${options.shard.index}/${options.shard.count}`;
    const rubrics = findRecord && (await recordsOf(cases, runner, findRecord));
    if (options.dryRun) return { ...planOf(cases, runner, halt, warnings), rubrics: rubrics?.(), shard };
    const started = new Date();
    const results = (await runInTurn(cases, run, runner, halt, options.onProgress)).map((result) => {
      const previous = result.status === 'skipped' ? undefined : before?.get(result.id);
      return previous && previous !== result.status ? { ...result, previous } : result;
    });
    const triggers = tallyTriggers(cases, results);
    const report = {
      ...reportOf(results, runner, halt, warnings),
      durationMs: Date.now() - started.getTime(),
      results: results.map(shorten),
      triggers: triggers.length > 0 ? triggers : undefined,
      rubrics: rubrics?.(),
      leftOut: plan.leftOut || undefined,
      temperatures: runner.judge?.temperatures(),
      shard,
    };
    if (trace === undefined) return report;
    try {
      writeTrace(tracePath, trace, { ...report, results }, started, runner.targetName);
      return { ...report, trace };
    } catch (error) {
      // The results are paid for, so they are still reported.
      return { ...report, verdict: 'incomplete', warnings: [...report.warnings, messageOf(error)] };
    }
  } finally {
    for (const target of new Set([opened?.plugin, opened?.target, replayer])) await target?.close?.();
    halt.close();
  }
}

function reportOf(
  results: readonly CaseResult[],
  runner: Runner,
  { stopped }: Halt<CasesStop>,
  known: readonly string[],
) {
  const { budget, settings } = runner;
  const { minPassRate = 1 } = settings;
  const tally = tallyOf(results);
  const cost = budget.cost > 0 ? roundCost(budget.cost) : tally.cost;
  const unpriced = settings.maxCost !== undefined && cost === undefined;
  const echoed = results.some(({ target }) => target === 'echo');
  const isUnchosen = echoed && settings.target === undefined;
  return {
    verdict: isUnchosen ? verdictWithoutEcho(results, minPassRate) : verdictOf(results, minPassRate, stopped),
    ...tally,
    cost,
    minPassRate,
    tokens: { used: budget.used, hard: budget.caps.hard },
    suites: [...groupBy(results, ({ file }) => file)].map(([file, own]) => ({
      name: own[0]?.suite ?? file,
      file,
      ...tallyOf(own),
    })),
    results,
    stopped,
    sandboxed: runner.sandboxed,
    notice: isUnchosen ? UNCHOSEN_NOTICE : echoed ? ECHO_NOTICE : undefined,
    warnings: [...known, ...(unpriced ? ['nothing reported a cost, so the cost cap had no effect'] : [])],
  };
}

const DEFAULT_MAX_CASES = 500;
/** Echo cases never wait, so without a pause a Ctrl-C would not be heard until the last. */
const BREATH_MS = 50;
/** So that none waits for the thread that matches its regex. They still spend from the budget in order. */
const INSTANT_WORKERS = 100;

/** Gives one result for each case, in the order given. A stop ends the cases under way too. */
async function runInTurn(
  cases: readonly Case[],
  run: (each: Case) => Promise<CaseResult | undefined>,
  runner: Runner,
  halt: Halt<CasesStop>,
  onProgress?: (done: number, total: number) => void,
): Promise<CaseResult[]> {
  const { maxCases = DEFAULT_MAX_CASES, concurrency = 1, failFast } = runner.settings;
  const instant =
    runner.target.instant &&
    !runner.plugin &&
    !failFast &&
    cases.every(({ checks }) => checks.every(({ needs }) => !needs));
  const workers = instant ? INSTANT_WORKERS : concurrency;
  const total = Math.min(cases.length, maxCases);
  const results = Array.from<CaseResult | undefined>({ length: total });
  // Workers share one iterator. A promise queued for each case would take more memory than the cases do.
  const queue = cases.slice(0, total).entries();
  let done = 0;
  let lastBreath = performance.now();
  const work = async () => {
    for (const [i, each] of queue) {
      if (halt.stopped) return;
      const result = (results[i] = await run(each));
      done++;
      if (runner.budget.breached) runner.onBreach();
      if (failFast && result && result.status !== 'pass' && result.severity === 'critical')
        halt.stop({ cause: 'fail-fast', message: `--fail-fast stopped the run at ${quote(each.id)}` });
      if (performance.now() - lastBreath < BREATH_MS) continue;
      lastBreath = performance.now();
      onProgress?.(done, total);
      await breathe();
    }
  };
  await Promise.all(Array.from({ length: Math.min(workers, total) }, work));
  onProgress?.(total, total);

  const afterStop = `not run to its end: ${halt.stopped?.message}`;
  return cases.map((each, i) => results[i] ?? skipped(each, runner, i < total ? afterStop : overLimitOf(maxCases)));
}

const overLimitOf = (maxCases: number) => `not run: beyond the limit of ${plural(maxCases, 'case')} (--max-cases)`;

const skipped = (each: Case, runner: Runner, reason: string): CaseResult =>
  resultOf(each, runner, { status: 'skipped', failures: [reason], durationMs: 0 });

function planOf(cases: readonly Case[], runner: Runner, halt: Halt<CasesStop>, warnings: readonly string[]) {
  const { maxCases = DEFAULT_MAX_CASES, maxCost } = runner.settings;
  const planned = cases.slice(0, maxCases);
  const runsIn = (some: readonly Case[]) => some.reduce((sum, each) => sum + runsOf(each, runner), 0);
  const judged = planned.filter(
    (each) => targetNameOf(each, runner) !== 'replay' && each.checks.some(({ needs }) => needs === 'judge'),
  );
  const results = cases.map((each, i) =>
    skipped(
      each,
      runner,
      i < maxCases ? `dry run: ${plural(runsOf(each, runner), 'run')} planned` : overLimitOf(maxCases),
    ),
  );
  const plan = {
    target: runner.targetName,
    cases: planned.length,
    runs: runsIn(planned),
    judgeCalls: runsIn(judged),
    maxCost,
  };
  return { ...reportOf(results, runner, halt, warnings), verdict: 'pass', passRate: null, warnings, plan } as const;
}

/** Before the run, since a damaged record is refused. */
async function recordsOf(cases: readonly Case[], { judge }: Runner, findRecord: FindRecord) {
  const used = cases.flatMap(({ checks }) => checks.flatMap(({ rubric }) => rubric ?? []));
  const rubrics = [...new Map(used.map((rubric) => [rubric.name, rubric])).values()];
  if (!judge || judge.provider.name === STUB_JUDGE || rubrics.length === 0) return undefined;
  const found = await Promise.all(rubrics.map(async (each) => [each, await findRecord(each, judge.provider)] as const));
  return () => found.map(([rubric, recordFor]) => recordFor(judge.repliesOn(rubric)));
}

/** The trace keeps the whole of a long output, and the report its start. */
function shorten<Run extends CaseRun & Pick<CaseResult, 'repeats'>>(run: Run): Run {
  const { output, repeats } = run;
  if (!repeats && (output?.length ?? 0) <= OUTPUT_SHOWN && !run.judging) return run;
  return {
    ...run,
    output: output && truncate(output, OUTPUT_SHOWN),
    judging: undefined,
    repeats: repeats && { ...repeats, runs: repeats.runs.map(shorten) },
  };
}
