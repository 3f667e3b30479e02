import { setImmediate as breathe } from 'node:timers/promises';
import type { CaseResult, CasesStop } from '../core/cases-report.ts';
import { plural, quote } from '../core/text.ts';
import type { Case } from './case.ts';
import type { Halt } from '../core/halt.ts';
import { runCase, skippedResult } from './run-case.ts';
import { targetNameOf, type Runner } from './runner.ts';

const DEFAULT_MAX_CASES = 500;
/** Echo cases never wait, so without a pause a Ctrl-C would not be heard until the last. */
const BREATH_MS = 50;
/** So that their regexes share a time limit. They still spend from the budget in order. */
const INSTANT_WORKERS = 100;

/** Gives one result for each case, in the order given. A stop ends the cases under way too. */
export async function runInTurn(
  cases: readonly Case[],
  runner: Runner,
  halt: Halt<CasesStop>,
  onProgress?: (done: number, total: number) => void,
): Promise<CaseResult[]> {
  const { maxCases = DEFAULT_MAX_CASES, concurrency = 1, failFast } = runner.settings;
  const instant =
    runner.target.instant && !failFast && cases.every(({ checks }) => checks.every(({ needs }) => !needs));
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
      const result = (results[i] = await runCase(each, runner));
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

  const overLimit = `not run: beyond the limit of ${plural(maxCases, 'case')} (--max-cases)`;
  const afterStop = `not run to its end: ${halt.stopped?.message}`;
  return cases.map(
    (each, i) => results[i] ?? skippedResult(each, targetNameOf(each, runner), i < total ? afterStop : overLimit),
  );
}
