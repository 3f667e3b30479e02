import { roundCost } from '../../core/budget.ts';
import type { CaseResult, CaseRun, Rate } from '../../core/cases-report.ts';
import { wilsonInterval } from '../../core/interval.ts';
import { compact } from '../../core/objects.ts';
import { plural } from '../../core/text.ts';
import type { Case } from '../case.ts';
import { runOnce } from './run-case.ts';
import { limitsOf, targetNameOf, type Runner } from './runner.ts';

export const rateOf = (count: number, of: number): Rate =>
  of === 0
    ? { count, of, rate: null, interval: null }
    : { count, of, rate: count / of, interval: wilsonInterval(count, of) };

/** A document, a recorded reply and a replay are the same each time, so they are checked once. */
export const runsOf = (each: Case, runner: Runner): number =>
  each.input && !['recorded', 'replay'].includes(targetNameOf(each, runner)) ? limitsOf(each.input, runner).repeat : 1;

export function resultOf(each: Case, runner: Runner, run: CaseRun & Pick<CaseResult, 'repeats'>): CaseResult {
  const { id, suite, line, severity } = each;
  return compact({
    id,
    suite: suite.name,
    file: suite.file,
    line,
    severity,
    target: targetNameOf(each, runner),
    ...run,
  });
}

/** Runs a case as often as it asks. Gives undefined when the run stopped before the case had a result. */
export async function runCase(each: Case, runner: Runner, once = runOnce): Promise<CaseResult | undefined> {
  const wanted = runsOf(each, runner);
  const runs: CaseRun[] = [];
  while (runs.length < wanted) {
    const run = runner.signal.aborted ? undefined : await once(each, runner);
    if (!run) return undefined;
    if (wanted === 1) return resultOf(each, runner, run);
    runs.push(run);
  }
  const { minCaseRate } = limitsOf(each.input, runner);
  // 0.07 * 100 is a little over 7.
  return resultOf(each, runner, combine(runs, Math.max(1, Math.ceil(minCaseRate * wanted - 1e-9))));
}

/** A run that errored is neither a pass nor a failure. If such runs could have changed the answer, there is none. */
function combine(runs: readonly CaseRun[], needed: number): CaseRun & Pick<CaseResult, 'repeats'> {
  const count = (wanted: CaseRun['status']) => runs.filter(({ status }) => status === wanted).length;
  const [passed, failed, errored] = [count('pass'), count('fail'), count('error')];
  const status = passed >= needed ? 'pass' : passed + errored >= needed ? 'error' : 'fail';
  const sum = (key: 'durationMs' | 'inputTokens' | 'outputTokens' | 'cost') =>
    runs.some((run) => run[key] !== undefined) ? runs.reduce((total, run) => total + (run[key] ?? 0), 0) : undefined;
  const cost = sum('cost');
  const shortfall = `passed ${passed} of ${plural(runs.length, 'run')}, and needs ${needed}`;
  return {
    ...runs.find((run) => run.status === status),
    status,
    failures: status === 'pass' ? [] : [...new Set(runs.flatMap(({ failures }) => failures)), shortfall],
    durationMs: sum('durationMs') ?? 0,
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cost: cost && roundCost(cost),
    repeats: { ...rateOf(passed, passed + failed), needed, flaky: passed > 0 && failed > 0, runs },
  };
}
