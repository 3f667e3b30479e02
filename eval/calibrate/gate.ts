import { mean } from 'simple-statistics';
import type { ShiftTest } from '../core/drift-report.ts';
import type { Scored, Unscored } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import type { Sample } from '../loader/calibration.ts';
import { judgeBand } from './band.ts';
import type { Baseline } from './baseline.ts';
import type { Judging } from './judging.ts';
import { isLarge, runShiftTests } from './shift-tests.ts';

/** One planned sample, and the calls made on it so far. */
export interface Trial {
  readonly sample: Sample;
  readonly task: Task;
  readonly baseline?: Baseline;
  readonly changed: readonly ('rubric' | 'sample')[];
  readonly replies: Scored[];
  /** The first call that gave no score. */
  unscored?: Unscored;
}

export interface GateRules {
  readonly tolerance: number;
  readonly confirm: number;
}

export const scoresOf = ({ replies }: Trial): number[] => replies.map(({ score }) => score);

export const bandVerdict = (trial: Trial, { tolerance, confirm }: GateRules) =>
  judgeBand(scoresOf(trial), { label: trial.sample.label, tolerance }, confirm);

/** Makes the calls that the trials need, adding the replies to them, and gives the paired tests. */
export async function runGate(trials: readonly Trial[], rules: GateRules, judging: Judging): Promise<ShiftTest[]> {
  const round = async (wanted: readonly Trial[], callsFor: (trial: Trial) => number = () => 1) => {
    const tasks = wanted.flatMap((trial) =>
      Array.from({ length: callsFor(trial) }, (_, i) => ({ ...trial.task, call: trial.replies.length + i, trial })),
    );
    for (const [{ trial }, outcome] of await judging.scoreAll(tasks)) {
      if (outcome.status === 'scored') trial.replies.push(outcome);
      else trial.unscored ??= outcome;
    }
  };
  const paired = () =>
    trials.filter((trial) => trial.baseline && trial.changed.length === 0 && trial.replies.length > 0);
  const test = () =>
    runShiftTests(
      paired().map((trial) => ({
        kind: trial.sample.kind,
        by: mean(scoresOf(trial)) - mean([...(trial.baseline?.entry.scores ?? [])]),
      })),
    );

  await round(trials);
  // A second look at a large move both sharpens the tests and clears a move that was chance.
  const suspects = rules.confirm > 1 ? test().filter(isLarge) : [];
  const retested = suspects.length > 0 ? paired() : [];
  await round(retested);
  const cutShort = retested.some(({ unscored }) => unscored?.status === 'skipped');

  const needs = (trial: Trial) => {
    const verdict = bandVerdict(trial, rules);
    return typeof verdict === 'number' && !trial.unscored ? verdict : 0;
  };
  const distance = (trial: Trial) => Math.abs(mean(scoresOf(trial)) - trial.sample.label);
  for (let open; (open = trials.filter(needs)).length > 0;) {
    // The furthest first, so that a cap leaves the likeliest failures confirmed.
    await round(
      open.sort((a, b) => distance(b) - distance(a)),
      needs,
    );
  }

  return test().map((result) =>
    cutShort && suspects.some((suspect) => suspect.test === result.test)
      ? { ...result, status: 'skipped', reason: 'its second pass was cut short' }
      : result,
  );
}
