import { roundCost } from '../../core/budget.ts';
import type { CaseResult, CasesStop, CaseTally, TriggerTally } from '../../core/cases-report.ts';
import { groupBy } from '../../core/lists.ts';
import type { Verdict } from '../../core/verdict.ts';
import type { Case } from '../case.ts';
import { rateOf } from './repeats.ts';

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
  // An undecided case might have passed.
  const atBest = results.map((each) => (each.undecided ? { ...each, status: 'pass' as const } : each));
  if (stopped?.cause === 'cap' || (tallyOf(atBest).passRate ?? 1) < minPassRate) return 'fail';
  if (results.some(({ undecided }) => undecided)) return 'incomplete';
  const outsideGate = results.filter(({ severity, status }) => severity !== 'critical' && status !== 'pass');
  if (outsideGate.some(({ status }) => status !== 'fail')) return 'incomplete';
  const warns = outsideGate.some(({ severity }) => severity === 'warning') || results.some((each) => each.waysRound);
  return warns ? 'warn' : 'pass';
}

/** What an echo that nobody chose gave says nothing, so the run fails only if it would with all of those passed. */
export function verdictWithoutEcho(results: readonly CaseResult[], minPassRate: number): Verdict {
  const atBest = results.map((result): CaseResult =>
    result.target === 'echo' || result.status === 'skipped' ? { ...result, status: 'pass' } : result,
  );
  return verdictOf(atBest, minPassRate) === 'fail' ? 'fail' : 'incomplete';
}

/** Counts queries and not runs, since the runs of one query are not independent. `results` are in the order of `cases`. */
export function tallyTriggers(cases: readonly Case[], results: readonly CaseResult[]): TriggerTally[] {
  const queries = results.flatMap((result, i) => {
    const { skill, shouldTrigger: should } = cases[i]?.input ?? {};
    return skill && should !== undefined ? { ...result, skill, should } : [];
  });
  return [...groupBy(queries, ({ skill }) => skill.folder ?? skill.name).values()].map((own) => {
    const count = (should: boolean, status: CaseResult['status']) =>
      own.filter((query) => query.should === should && query.status === status).length;
    const [fired, missed] = [count(true, 'pass'), count(true, 'fail')];
    const [quiet, wrong] = [count(false, 'pass'), count(false, 'fail')];
    const takings = own
      .filter(({ should }) => should)
      .flatMap((query) => {
        const lost = (query.repeats?.runs ?? [query]).filter(({ status }) => status === 'fail');
        return [...new Set(lost.flatMap(({ skills = [] }) => skills))].map((skill) => ({ skill, id: query.id }));
      });
    return {
      skill: own[0]?.skill.name ?? '',
      recall: rateOf(fired, fired + missed),
      falseFires: rateOf(wrong, wrong + quiet),
      unanswered: own.filter(({ status }) => status === 'error' || status === 'skipped').length,
      takenBy: [...groupBy(takings, ({ skill }) => skill)].map(([skill, taken]) => ({
        skill,
        cases: taken.map(({ id }) => id),
      })),
    };
  });
}
