import type { CaseResult } from '../core/cases-report.ts';
import { messageOf } from '../core/errors.ts';
import { startDeadline } from '../core/halt.ts';
import { formatCount, quote, truncate } from '../core/text.ts';
import { makeFolder, removeFolder, writeStartingFiles } from './case-folder.ts';
import type { Judgement } from './case-judge.ts';
import { CaseError, type Case, type CaseInput, type Output, type Subject } from './case.ts';
import { targetNameOf, type Runner } from './runner.ts';
import type { Hide } from './secrets.ts';
import type { Limits } from './targets/target.ts';

const OUTPUT_SHOWN = 300;
const FAILURE_SHOWN = 1000;

/** What is known of a case so far, which stands even when a later step throws. */
interface Progress {
  readonly failures: string[];
  durationMs: number;
  output?: Output;
  judgement?: Judgement;
}

/** What every result says of its case. */
export function headOf(each: Case, runner: Runner) {
  const { suite, line, severity } = each;
  return { suite: suite.name, file: suite.file, line, severity, target: targetNameOf(each, runner) };
}

/** Case → target → checks → budget. Gives undefined when the run stopped before the case had a result. */
export async function runCase(each: Case, runner: Runner): Promise<CaseResult | undefined> {
  const { hide } = runner;
  const head = headOf(each, runner);
  const progress: Progress = { failures: [], durationMs: 0 };
  let errored = false;
  let folder: string | undefined;
  try {
    if (head.target === runner.targetName && runner.target.offers?.includes('folder')) folder = await makeFolder();
    await examine(each, runner, folder, progress);
  } catch (error) {
    if (runner.signal.aborted && !(progress.output?.error ?? progress.output?.failure)) return undefined;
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
    ...head,
    durationMs: Math.round(progress.durationMs),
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
  let seen: Pick<Subject, 'text' | 'value'>;
  if ('selection' in each) {
    seen = each.selection;
    if (seen.value === undefined) return void failures.push(`the document has nothing at ${each.selection.pointer}`);
  } else {
    const output = await callTarget(each, limits, runner, folder, (ms) => (progress.durationMs = ms));
    if (!output) return void failures.push(`timed out after ${limits.timeoutSeconds} s`);
    seen = progress.output = output;
    if (output.error !== undefined) throw new CaseError(output.error);
    failures.push(...excessesOf(output, limits));
    const unexpected = output.failure !== undefined && !each.checks.some(({ needs }) => needs === 'exit');
    if (unexpected && failures.length === 0) throw new CaseError(output.failure);
    if (unexpected) failures.push(output.failure);
  }
  const subject: Subject = {
    text: seen.text,
    value: seen.value,
    output: progress.output,
    id: each.id,
    target: targetNameOf(each, runner),
    warn: runner.warn,
    folder,
    env: runner.env,
    signal: runner.signal,
    timeoutSeconds: limits.timeoutSeconds,
    show: (value) => show(value, runner.hide),
    async judge(rubric) {
      if (!runner.judge) throw new CaseError('no judge is open');
      const started = performance.now();
      progress.judgement = await runner.judge(rubric, seen.text);
      progress.durationMs = performance.now() - started;
      return progress.judgement;
    },
  };
  const place = 'selection' in each ? `at ${each.selection.pointer || '/'}: ` : '';
  for (const check of each.checks) {
    const failure = await check.test(subject);
    if (failure !== undefined) failures.push(place + failure);
  }
}

const show = (value: unknown, hide: Hide): string =>
  typeof value === 'string' ? quote(hide(value)) : truncate(hide(JSON.stringify(value) ?? 'nothing'), 100);

/** The case's output, or undefined at its time-out. What it used is charged to the run's budget. */
async function callTarget(
  each: Case & { input: CaseInput },
  limits: Limits,
  runner: Runner,
  folder: string | undefined,
  onEnd: (durationMs: number) => void,
): Promise<Output | undefined> {
  const { input } = each;
  if (targetNameOf(each, runner) === 'recorded') return { text: input.recorded ?? '' };
  if (folder !== undefined) await writeStartingFiles(folder, input.files ?? {});
  const { budget } = runner;
  // What a target will use is not known, so nothing can be held for it: the cap acts on what it reports.
  const reservation = await budget.reserve(0);
  if (!reservation) runner.onBreach();
  const deadline = runner.target.instant ? undefined : startDeadline(limits.timeoutSeconds, runner.signal);
  const started = performance.now();
  let output: Output | undefined;
  try {
    runner.signal.throwIfAborted();
    const answer = runner.target.run({
      limits,
      id: each.id,
      format: each.suite.format,
      input,
      folder,
      maxCost: budget.caps.cost && budget.caps.cost - budget.cost,
      signal: (deadline ?? runner).signal,
    });
    // An instant target is charged before the next case starts, so that a cap stops at the exact case.
    output = answer instanceof Promise ? await answer : answer;
    return output;
  } catch (error) {
    if (deadline?.passed()) return undefined;
    throw error;
  } finally {
    deadline?.clear();
    onEnd(performance.now() - started);
    reservation?.settle({ tokens: (output?.inputTokens ?? 0) + (output?.outputTokens ?? 0), cost: output?.cost });
    if (budget.breached) runner.onBreach();
  }
}

const DEFAULT_LIMITS: Limits = { maxOutputTokens: 512, maxTurns: 4, timeoutSeconds: 30 };

/** A case's own limit beats the run's, which beats the target's default. */
export function limitsOf(input: CaseInput | undefined, { settings, target }: Runner): Limits {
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
