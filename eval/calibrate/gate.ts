import { mean } from 'simple-statistics';
import type { ShiftTest } from '../core/drift-report.ts';
import { pointOf } from '../judge/scale.ts';
import { judgeByMean, judgeByMedian, type BandVerdict } from './band.ts';
import { crossedFloors } from './floors.ts';
import type { Judging } from './judging.ts';
import { deviationOf, spreadOf } from './noise.ts';
import { isLarge, runShiftTests, type Move } from './shift-tests.ts';
import type { Trial } from './trial.ts';

export const scoresOf = ({ replies }: Trial): number[] => replies.map(({ score }) => score);

/** A floor that is crossed is confirmed with all the calls, unless the band has already failed. */
export function bandVerdict(trial: Trial): BandVerdict {
  const { band, confirm, replies } = trial;
  const verdict =
    'noise' in band ? judgeByMean(scoresOf(trial), band, confirm) : judgeByMedian(scoresOf(trial), band, confirm);
  if (verdict === 'fail' || typeof verdict === 'number' || crossedFloors(trial).length === 0) return verdict;
  return replies.length < confirm ? confirm - replies.length : 'fail';
}

function moveOf(trial: Trial): Move {
  const { sample, task, baseline, band, replies } = trial;
  const recorded = [...(baseline?.entry.scores ?? [])];
  const point = pointOf(task.rubric.scale);
  const move = { kind: sample.kind, by: (mean(scoresOf(trial)) - mean(recorded)) / point };
  if (!('noise' in band)) return move;
  const { squares, freedom } = spreadOf([recorded, scoresOf(trial)]);
  const noise = deviationOf({ squares, freedom }, band.noise) / point;
  return { ...move, chance: { variance: noise ** 2 * (1 / replies.length + 1 / recorded.length), freedom } };
}

/** Makes the calls that the trials need, adding the replies to them, and gives the paired tests. */
export async function runGate(trials: readonly Trial[], judging: Judging): Promise<ShiftTest[]> {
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
  const test = () => runShiftTests(paired().map(moveOf));

  await round(trials);
  // A second look at a large move both sharpens the tests and clears a move that was chance.
  const suspects = trials.every(({ confirm }) => confirm > 1) ? test().filter(isLarge) : [];
  const retested = suspects.length > 0 ? paired() : [];
  await round(retested);
  const cutShort = retested.some(({ unscored }) => unscored?.status === 'skipped');

  const needs = (trial: Trial) => {
    const verdict = bandVerdict(trial);
    return typeof verdict === 'number' && !trial.unscored ? verdict : 0;
  };
  const distance = (trial: Trial) =>
    Math.abs(mean(scoresOf(trial)) - trial.band.label) / pointOf(trial.task.rubric.scale);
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
