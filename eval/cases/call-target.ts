import { writeStartingFiles } from './case-folder.ts';
import type { Case, CaseInput } from './case.ts';
import { startDeadline } from '../core/halt.ts';
import { targetNameOf, type Runner } from './runner.ts';
import type { Limits, Output } from './targets/target.ts';

/** The case's output, or undefined at its time-out. What it used is charged to the run's budget. */
export async function callTarget(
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
