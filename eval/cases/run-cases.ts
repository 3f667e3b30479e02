import { resolve } from 'node:path';
import { Budget } from '../core/budget.ts';
import type { CaseResult, CasesReport } from '../core/cases-report.ts';
import { codeOf, messageOf, UsageError } from '../core/errors.ts';
import { groupBy } from '../core/records.ts';
import { formatCount, quote } from '../core/text.ts';
import type { JudgeOptions } from '../judge/open-judge.ts';
import type { Workspace } from '../loader/workspace.ts';
import { reportPath } from '../source/paths.ts';
import { placeOf, type Case } from './case.ts';
import { roundCost, tallyOf, verdictOf } from './gate.ts';
import { noCases } from './load-suites.ts';
import { planCases, type Plan, type PlanOptions } from './plan.ts';
import { mapOrRefuse } from './refusal.ts';
import type { Runner } from './run-case.ts';
import { Halt, runInTurn } from './schedule.ts';
import { hideKeys } from './secrets.ts';
import { findTarget } from './targets/registry.ts';
import { DEFAULT_TRACE, readTrace, writeTrace } from './trace.ts';

const DEFAULT_TOTAL_TOKENS = 200_000;

export interface CasesOptions extends PlanOptions, Pick<JudgeOptions, 'provider' | 'model'> {
  /** For the agent target, in place of the plugins under the root. */
  readonly pluginDirs?: readonly string[];
  /** Stops the run, which then reports what it has. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Runs golden cases. It prints nothing, and throws `UsageError` only before the first case has run. */
export async function runCases(workspace: Workspace, options: CasesOptions): Promise<CasesReport> {
  const { root } = workspace;
  const plan = planCases(workspace, options);
  const { settings, cases, warnings } = plan;
  if (cases.length === 0) throw noCases(plan.suites);
  const tracePath = resolve((options.tracePath && options.cwd) ?? root, settings.tracePath ?? DEFAULT_TRACE);
  const trace = settings.trace === false ? undefined : reportPath(root, tracePath);
  const before = trace === undefined ? undefined : readTrace(tracePath, trace, (message) => warnings.push(message));

  const halt = new Halt(options.signal);
  try {
    const runner = await openRunner(workspace, plan, options, halt);
    const started = new Date();
    const results = (await runInTurn(cases, runner, halt, options.onProgress)).map((result) => {
      const previous = result.status === 'skipped' ? undefined : before?.get(result.id);
      return previous && previous !== result.status ? { ...result, previous } : result;
    });
    const report = {
      ...reportOf(results, runner, halt, warnings),
      durationMs: Date.now() - started.getTime(),
      shard: options.shard && `${options.shard.index}/${options.shard.count}`,
    };
    if (trace === undefined) return report;
    return await writeTrace(tracePath, report, started, runner.targetName).then(
      () => ({ ...report, trace }),
      (error: unknown) => {
        const problem = `cannot write the trace ${trace}: ${codeOf(error) ?? messageOf(error)}`;
        return { ...report, warnings: [...report.warnings, problem] };
      },
    );
  } finally {
    halt.close();
  }
}

async function openRunner(workspace: Workspace, plan: Plan, options: CasesOptions, halt: Halt): Promise<Runner> {
  const { settings, cases } = plan;
  const { env, provider, model, cwd = workspace.root } = options;
  const { signal } = halt;
  const warn = (message: string) => void plan.warnings.push(message);
  const hide = hideKeys(env);
  const budget = new Budget({ hard: settings.maxTotalTokens ?? DEFAULT_TOTAL_TOKENS, cost: settings.maxCost });

  const targetName = settings.target ?? 'echo';
  // Echo would stand in for the service without a word, and could pass.
  const meant = settings.targetUrl ? 'http' : settings.targetCommand && 'command';
  if (settings.target === undefined && meant)
    throw new UsageError(
      `the ${meant} target is set up, but no target is named; add --target ${meant} or --target echo`,
    );
  const pluginFolders = options.pluginDirs?.map((folder) => resolve(cwd, folder));
  const target = (await findTarget(targetName))({ workspace, settings, env, pluginFolders, hide, warn });
  mapOrRefuse(cases, (each) => {
    const lacking = needsOf(each).find((need) => need !== 'judge' && !target.offers?.includes(need));
    if (!lacking) return;
    const what = lacking === 'folder' ? 'a folder' : 'an exit status';
    const advice = 'use --target agent or --target command, or leave the case out';
    throw new UsageError(`${placeOf(each)}: ${quote(each.id)} needs ${what}, which ${targetName} lacks; ${advice}`);
  });

  const onCap = (message: string) => halt.stop({ cause: 'cap', message });
  const judgeOptions = { env, provider, model, signal, required: settings.requireJudge, warn, onCap };
  const judge = cases.some((each) => needsOf(each).includes('judge'))
    ? await (await import('./case-judge.ts')).openCaseJudge(workspace.config, judgeOptions, budget)
    : undefined;
  const onBreach = () => onCap(describeBreach(budget));
  return { target, targetName, settings, budget, judge, env, hide, signal, onBreach };
}

const needsOf = (each: Case) => [
  ...each.checks.flatMap(({ needs }) => needs ?? []),
  ...('input' in each && each.input.files ? (['folder'] as const) : []),
];

const describeBreach = ({ used, cost, caps }: Budget): string =>
  used > caps.hard
    ? `budget abort: the run used ${formatCount(used)} tokens; the cap is ${formatCount(caps.hard)} (--max-total-tokens)`
    : `budget abort: the run cost $${roundCost(cost)}; the cap is $${caps.cost} (--max-cost)`;

function reportOf(results: readonly CaseResult[], runner: Runner, { stopped }: Halt, known: readonly string[]) {
  const { budget, settings } = runner;
  const { minPassRate = 1 } = settings;
  const tally = tallyOf(results);
  const cost = budget.cost > 0 ? roundCost(budget.cost) : tally.cost;
  const unpriced = settings.maxCost !== undefined && cost === undefined;
  return {
    verdict: verdictOf(results, minPassRate, stopped),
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
    warnings: [...known, ...(unpriced ? ['nothing reported a cost, so the cost cap had no effect'] : [])],
  };
}
