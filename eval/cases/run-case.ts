import type { Budget } from '../core/budget.ts';
import type { CaseResult } from '../core/cases-report.ts';
import type { Environment } from '../core/environment.ts';
import { messageOf } from '../core/errors.ts';
import { formatCount, quote, truncate } from '../core/text.ts';
import { makeFolder, removeFolder, writeStartingFiles } from './case-folder.ts';
import type { CaseJudge, Judgement } from './case-judge.ts';
import { CaseError, type Case, type CaseInput } from './case.ts';
import type { Subject } from './checks/check.ts';
import { Deadline } from './deadline.ts';
import type { Hide } from './secrets.ts';
import type { Settings } from './settings.ts';
import type { Limits, Output, Target } from './targets/target.ts';

const DEFAULT_LIMITS: Limits = { maxOutputTokens: 512, maxTurns: 4, timeoutSeconds: 30 };
const OUTPUT_SHOWN = 300;
const FAILURE_SHOWN = 1000;

/** What the cases of one run share. */
export interface Runner {
  readonly target: Target;
  readonly targetName: string;
  readonly settings: Settings;
  readonly budget: Budget;
  readonly judge?: CaseJudge;
  readonly env: Environment;
  readonly hide: Hide;
  /** Aborts when the run stops. */
  readonly signal: AbortSignal;
  /** Hears that a target's usage has passed a cap. */
  onBreach(): void;
}

/** What is known of a case so far, which stands even when a later step throws. */
interface Progress {
  readonly failures: string[];
  output?: Output;
  judgement?: Judgement;
}

export function targetNameOf(each: Case, { targetName, settings }: Pick<Runner, 'targetName' | 'settings'>): string {
  if ('selection' in each) return 'document';
  return each.input.recorded !== undefined && settings.target === undefined ? 'recorded' : targetName;
}

export function skippedResult(each: Case, target: string, reason: string): CaseResult {
  const { id, suite, line, severity } = each;
  const { name, file } = suite;
  return { id, status: 'skipped', failures: [reason], suite: name, file, line, severity, target, durationMs: 0 };
}

/** Case → target → checks → budget. Gives undefined when the run stopped before the case had a result. */
export async function runCase(each: Case, runner: Runner): Promise<CaseResult | undefined> {
  const { hide } = runner;
  const started = performance.now();
  const target = targetNameOf(each, runner);
  const progress: Progress = { failures: [] };
  let errored = false;
  let folder: string | undefined;
  try {
    if (target === runner.targetName && runner.target.offers?.includes('folder')) folder = await makeFolder();
    await examine(each, runner, folder, progress);
  } catch (error) {
    if (runner.signal.aborted && progress.output?.error === undefined) return undefined;
    errored = true;
    progress.failures.unshift(messageOf(error));
  } finally {
    if (folder !== undefined) await removeFolder(folder);
  }
  const { output, judgement } = progress;
  const failures = [...new Set(progress.failures)].map((failure) => truncate(hide(failure), FAILURE_SHOWN));
  return {
    id: each.id,
    status: errored ? 'error' : failures.length > 0 ? 'fail' : 'pass',
    failures,
    suite: each.suite.name,
    file: each.suite.file,
    line: each.line,
    severity: each.severity,
    target,
    durationMs: Math.round((performance.now() - started) * 100) / 100,
    inputTokens: output?.inputTokens,
    outputTokens: output?.outputTokens,
    turns: output?.turns,
    cost: output?.cost,
    output: output && failures.length > 0 ? truncate(hide(output.text).trim(), OUTPUT_SHOWN) : undefined,
    judge: judgement?.judge,
    score: judgement?.score,
  };
}

async function examine(each: Case, runner: Runner, folder: string | undefined, progress: Progress): Promise<void> {
  const { failures } = progress;
  const limits = limitsOf('input' in each ? each.input : undefined, runner);
  let seen: Output & { value?: unknown };
  if ('selection' in each) {
    seen = each.selection;
    if (seen.value === undefined) return void failures.push(`the document has nothing at ${each.selection.pointer}`);
  } else {
    const output = await produce(each, each.input, limits, runner, folder);
    if (!output) return void failures.push(`timed out after ${limits.timeoutSeconds} s`);
    seen = progress.output = output;
    if (output.error !== undefined) throw new CaseError(output.error);
    failures.push(...excessesOf(output, limits));
    const unexpected = output.failure !== undefined && !each.checks.some(({ needs }) => needs === 'exit');
    if (unexpected && failures.length === 0) throw new CaseError(output.failure);
    if (unexpected) failures.push(output.failure);
  }
  const subject: Subject = {
    ...seen,
    id: each.id,
    folder,
    env: runner.env,
    signal: runner.signal,
    timeoutSeconds: limits.timeoutSeconds,
    show: (value) => show(value, runner.hide),
    async judge(rubric) {
      if (!runner.judge) throw new CaseError('no judge is open');
      return (progress.judgement = await runner.judge(rubric, seen.text));
    },
  };
  for (const check of each.checks) {
    const failure = await check.test(subject);
    if (failure !== undefined) failures.push(failure);
  }
}

const show = (value: unknown, hide: Hide): string =>
  typeof value === 'string' ? quote(hide(value)) : truncate(hide(JSON.stringify(value) ?? 'nothing'), 100);

/** A case's own limit beats the run's, which beats the target's default. */
function limitsOf(input: CaseInput | undefined, { settings, target }: Runner): Limits {
  const limit = (name: keyof Limits) => input?.[name] ?? settings[name] ?? (target.limits ?? DEFAULT_LIMITS)[name];
  return {
    maxOutputTokens: limit('maxOutputTokens'),
    maxTurns: limit('maxTurns'),
    timeoutSeconds: limit('timeoutSeconds'),
  };
}

function excessesOf({ outputTokens = 0, turns = 0 }: Output, { maxOutputTokens, maxTurns }: Limits): string[] {
  const over = (used: number, limit: number, unit: string) =>
    used > limit ? [`budget: ${formatCount(used)} ${unit}; the limit is ${formatCount(limit)}`] : [];
  return [...over(outputTokens, maxOutputTokens, 'output tokens'), ...over(turns, maxTurns, 'turns')];
}

/** The case's output, or undefined at its time-out. */
async function produce(
  each: Case,
  input: CaseInput,
  limits: Limits,
  runner: Runner,
  folder: string | undefined,
): Promise<Output | undefined> {
  if (targetNameOf(each, runner) === 'recorded') return { text: input.recorded ?? '' };
  if (folder !== undefined) await writeStartingFiles(folder, input.files ?? {});
  const { budget } = runner;
  // What a target will use is not known, so nothing can be held for it: the cap acts on what it reports.
  const reservation = await budget.reserve(0);
  if (!reservation) runner.onBreach();
  const deadline = new Deadline(limits.timeoutSeconds, runner.signal);
  let output: Output | undefined;
  try {
    runner.signal.throwIfAborted();
    output = await runner.target.run({
      ...limits,
      id: each.id,
      format: each.suite.format,
      input,
      folder,
      maxCost: budget.caps.cost && budget.caps.cost - budget.cost,
      get signal() {
        return deadline.signal;
      },
    });
    return output;
  } catch (error) {
    if (deadline.passed) return undefined;
    throw error;
  } finally {
    deadline.clear();
    reservation?.settle({ tokens: (output?.inputTokens ?? 0) + (output?.outputTokens ?? 0), cost: output?.cost });
    if (budget.breached) runner.onBreach();
  }
}
