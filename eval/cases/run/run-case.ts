import type { CaseRun, ToolCall, WayRound } from '../../core/cases-report.ts';
import { messageOf } from '../../core/errors.ts';
import { startDeadline } from '../../core/halt.ts';
import { isRecord } from '../../core/objects.ts';
import { formatCount, quote, truncate } from '../../core/text.ts';
import { makeFolder, removeFolder } from '../../process/temporary-folder.ts';
import { writeStartingFiles } from '../case-folder.ts';
import {
  CaseError,
  NoVerdict,
  type Case,
  type CaseInput,
  type Judgement,
  type Limits,
  type Output,
  type Subject,
  type Usage,
} from '../case.ts';
import type { Hide } from '../secrets.ts';
import { limitsOf, targetNameOf, targetOf, type Runner } from './runner.ts';

/** The trace keeps this much of an output, from which a sample can be made. */
export const OUTPUT_KEPT = 200_000;
const CALL_TEXT_KEPT = 2000;
const FAILURE_SHOWN = 1000;

/** What is known of a case so far, which stands even when a later step throws. */
interface Progress {
  readonly failures: string[];
  durationMs: number;
  readonly waysRound: WayRound[];
  step?: number;
  usage?: Usage;
  output?: Output;
  judgement?: Judgement;
  rubric?: string;
  reference?: string;
}

/** Case → target → checks → budget. Gives undefined when the run stopped before the case had a result. */
export async function runOnce(each: Case, runner: Runner): Promise<CaseRun | undefined> {
  const progress: Progress = { failures: [], waysRound: [], durationMs: 0 };
  let errored = false;
  let undecided;
  let folder: string | undefined;
  const { input } = each;
  const { offers, folders } = targetOf(input, runner);
  try {
    if (input && folders) folder = await folders.make(input);
    else if (targetNameOf(each, runner) === runner.targetName && offers?.includes('folder'))
      folder = await makeFolder('case');
    for (const [i, step] of stepsOf(each).entries()) {
      progress.step = i + 1;
      await examine(step, runner, folder, progress);
      if (progress.failures.length > 0) break;
    }
  } catch (error) {
    if (runner.signal.aborted && !(progress.output?.error ?? progress.output?.failure)) return undefined;
    errored = true;
    if (error instanceof NoVerdict && progress.failures.length === 0) undecided = true;
    progress.failures.unshift(messageOf(error));
  } finally {
    if (folder !== undefined) await (folders?.remove ?? removeFolder)(folder);
  }
  const { usage, output, judgement } = progress;
  const hide = hideFor(output, runner);
  const place = progress.step && input?.plugin?.steps[1] ? `step ${progress.step}: ` : '';
  const failures = [...new Set(progress.failures)].map((failure) => place + truncate(hide(failure), FAILURE_SHOWN));
  return {
    status: errored ? 'error' : failures.length > 0 ? 'fail' : 'pass',
    failures,
    durationMs: Math.round(progress.durationMs),
    inputTokens: usage?.inputTokens,
    outputTokens: usage?.outputTokens,
    turns: usage?.turns,
    cost: usage?.cost,
    output: output && truncate(hide(output.text).trim(), OUTPUT_KEPT),
    toolCalls: keep(output?.toolCalls, hide) as ToolCall[] | undefined,
    skills: output?.skills?.used,
    decision: output?.hooks?.decision,
    hooks: keep(output?.hooks?.outcomes, hide) as CaseRun['hooks'],
    waysRound: progress.waysRound.length > 0 ? (keep(progress.waysRound, hide) as WayRound[]) : undefined,
    observed: keep(output?.observed, hide) as CaseRun['observed'],
    judge: judgement?.judge,
    score: judgement?.score,
    rubric: progress.rubric,
    undecided,
    judging:
      // A plain echo is its own prompt.
      output && input?.prompt && (judgement || targetNameOf(each, runner) !== 'echo')
        ? { prompt: hide(input.prompt), reference: progress.reference, dimensions: judgement?.scored?.dimensions }
        : undefined,
  };
}

/** Each step is examined as a case of its own, in the one folder. */
const stepsOf = (each: Case): Case[] =>
  each.input?.plugin?.steps.map((step) => ({ ...each, checks: step.checks, input: { ...each.input, step } })) ?? [each];

const hideFor = (output: Output | undefined, { hide }: Runner): Hide => {
  const inSession = output?.show;
  return inSession ? (text) => inSession(hide(text)) : hide;
};

/** A JSON value as reports keep it: each text in it has its keys hidden, and is then cut. */
function keep(value: unknown, hide: Hide): unknown {
  if (typeof value === 'string') return truncate(hide(value), CALL_TEXT_KEPT);
  if (Array.isArray(value)) return value.map((item) => keep(item, hide));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [hide(key), keep(item, hide)]));
}

async function examine(each: Case, runner: Runner, folder: string | undefined, progress: Progress): Promise<void> {
  const { failures } = progress;
  const { input } = each;
  const limits = limitsOf(input, runner);
  if (input?.problem !== undefined) throw new CaseError(`it cannot run: ${input.problem}`);
  // With no judge, an agent's session would be paid for in vain.
  const noJudge = targetNameOf(each, runner) === 'agent' && runner.judge?.unavailable;
  if (noJudge && each.checks.some(({ needs }) => needs === 'judge'))
    throw new NoVerdict(`the agent was not run, since its output needs a judge: ${noJudge}`);
  let seen: Pick<Subject, 'text' | 'value'>;
  if (each.selection) {
    seen = each.selection;
    if (seen.value === undefined) return void failures.push(`the document has nothing at ${each.selection.pointer}`);
  } else {
    const output = await callTarget(each, limits, runner, folder, progress);
    const isTrigger = each.input.shouldTrigger !== undefined;
    if (!output) {
      const timedOut = `timed out after ${limits.timeoutSeconds} s`;
      // A failed query would count as a miss or a false fire, and it is neither.
      if (isTrigger) throw new CaseError(timedOut);
      return void failures.push(timedOut);
    }
    seen = progress.output = output;
    if (output.error !== undefined) throw new (output.isUndecided ? NoVerdict : CaseError)(output.error);
    progress.waysRound.push(...(output.waysRound ?? []));
    if (output.fault !== undefined) return void failures.push(output.fault);
    if (!isTrigger) failures.push(...excessesOf(output, limits));
    const unexpected = output.failure !== undefined && !each.checks.some(({ needs }) => needs === 'exit');
    if (unexpected && failures.length === 0 && !each.input.plugin) throw new CaseError(output.failure);
    if (unexpected) failures.push(output.failure);
  }
  const hide = hideFor(progress.output, runner);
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
    show: (value) => show(value, hide),
    async judge(rubric, { reference, actions } = {}) {
      if (!runner.score) throw new CaseError('no judge is open');
      const started = performance.now();
      const context = { prompt: input?.prompt, reference, actions: actions && hide(actions) };
      progress.rubric = rubric.name || undefined;
      progress.reference = reference && hide(reference);
      progress.judgement = await runner.score(rubric, hide(seen.text), context);
      if (!input) progress.durationMs = performance.now() - started;
      return progress.judgement;
    },
  };
  const place = each.selection ? `at ${each.selection.pointer || '/'}: ` : '';
  for (const check of each.checks) {
    const failure = await check.test(subject);
    if (failure !== undefined) failures.push(...[failure].flat().map((text) => place + text));
  }
}

const show = (value: unknown, hide: Hide): string =>
  typeof value === 'string' ? quote(hide(value)) : truncate(hide(JSON.stringify(value) ?? 'nothing'), 100);

/** The case's output, or undefined at its time-out. What it used is charged to the run's budget, either way. */
async function callTarget(
  each: Case & { input: CaseInput },
  limits: Limits,
  runner: Runner,
  folder: string | undefined,
  progress: Progress,
): Promise<Output | undefined> {
  const { input } = each;
  if (targetNameOf(each, runner) === 'recorded') return { text: input.recorded ?? '' };
  const target = targetOf(input, runner);
  if (folder !== undefined && !target.folders) await writeStartingFiles(folder, input);
  const { budget } = runner;
  // What a target will use is not known, so nothing can be held for it: the cap acts on what it reports.
  const reservation = await budget.reserve(0);
  if (!reservation) runner.onBreach();
  const deadline = target.instant || target.keepsTime ? undefined : startDeadline(limits.timeoutSeconds, runner.signal);
  const started = performance.now();
  try {
    runner.signal.throwIfAborted();
    const answer = target.run({
      limits,
      id: each.id,
      format: each.suite.format,
      input,
      folder,
      maxCost: budget.caps.cost && budget.caps.cost - budget.cost,
      onUsage: (usage) => (progress.usage = usage),
      signal: (deadline ?? runner).signal,
    });
    // An instant target is charged before the next case starts, so that a cap stops at the exact case.
    return (progress.usage = answer instanceof Promise ? await answer : answer);
  } catch (error) {
    if (deadline?.passed()) return undefined;
    throw error;
  } finally {
    deadline?.clear();
    progress.durationMs += performance.now() - started;
    const { inputTokens = 0, outputTokens = 0, cost } = progress.usage ?? {};
    reservation?.settle({ tokens: inputTokens + outputTokens, cost });
    if (budget.breached) runner.onBreach();
  }
}

function excessesOf({ outputTokens = 0, turns = 0 }: Output, { maxOutputTokens, maxTurns }: Limits): string[] {
  const over = (used: number, limit: number, unit: string) =>
    used > limit ? [`budget: ${formatCount(used)} ${unit}; the limit is ${formatCount(limit)}`] : [];
  return [...over(outputTokens, maxOutputTokens, 'output tokens'), ...over(turns, maxTurns, 'turns')];
}
