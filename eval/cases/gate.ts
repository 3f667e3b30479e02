import { roundCost } from '../core/budget.ts';
import type { CaseResult, CasesStop, CaseTally } from '../core/cases-report.ts';
import type { Verdict } from '../core/verdict.ts';

/** Only a pass counts towards the rate: errored and skipped cases count against it. */
export function tallyOf(results: readonly CaseResult[]): CaseTally {
  const counts = { pass: 0, fail: 0, error: 0, skipped: 0 };
  let [gated, passed, durationMs] = [0, 0, 0];
  let cost: number | undefined;
  for (const result of results) {
    counts[result.status]++;
    durationMs += result.durationMs;
    if (result.cost !== undefined) cost = (cost ?? 0) + result.cost;
    if (result.severity !== 'critical') continue;
    gated++;
    if (result.status === 'pass') passed++;
  }
  const passRate = gated > 0 ? passed / gated : null;
  return { counts, passRate, durationMs: Math.round(durationMs), cost: cost && roundCost(cost) };
}

export function verdictOf(results: readonly CaseResult[], minPassRate: number, stopped?: CasesStop): Verdict {
  if (stopped?.cause === 'interrupted') return 'incomplete';
  if (stopped?.cause === 'cap' || (tallyOf(results).passRate ?? 1) < minPassRate) return 'fail';
  const outsideGate = results.filter(({ severity, status }) => severity !== 'critical' && status !== 'pass');
  if (outsideGate.some(({ status }) => status !== 'fail')) return 'incomplete';
  return outsideGate.some(({ severity }) => severity === 'warning') ? 'warn' : 'pass';
}
