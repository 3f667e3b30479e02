import type { CaseResult } from '../core/cases-report.ts';
import { messageOf } from '../core/errors.ts';
import { quote, truncate } from '../core/text.ts';
import { callTarget } from './call-target.ts';
import { makeFolder, removeFolder } from './case-folder.ts';
import type { Judgement } from './case-judge.ts';
import { CaseError, type Case } from './case.ts';
import type { Subject } from './checks/check.ts';
import { excessesOf, limitsOf } from './limits.ts';
import { targetNameOf, type Runner } from './runner.ts';
import type { Hide } from './secrets.ts';
import type { Output } from './targets/target.ts';

const OUTPUT_SHOWN = 300;
const FAILURE_SHOWN = 1000;

/** What is known of a case so far, which stands even when a later step throws. */
interface Progress {
  readonly failures: string[];
  durationMs: number;
  output?: Output;
  judgement?: Judgement;
}

export function skippedResult(each: Case, target: string, reason: string): CaseResult {
  const { id, suite, line, severity } = each;
  const { name, file } = suite;
  return { id, status: 'skipped', failures: [reason], suite: name, file, line, severity, target, durationMs: 0 };
}

/** Case → target → checks → budget. Gives undefined when the run stopped before the case had a result. */
export async function runCase(each: Case, runner: Runner): Promise<CaseResult | undefined> {
  const { hide } = runner;
  const target = targetNameOf(each, runner);
  const progress: Progress = { failures: [], durationMs: 0 };
  let errored = false;
  let folder: string | undefined;
  try {
    if (target === runner.targetName && runner.target.offers?.includes('folder')) folder = await makeFolder();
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
    suite: each.suite.name,
    file: each.suite.file,
    line: each.line,
    severity: each.severity,
    target,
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
