import { mean, median } from 'simple-statistics';
import type { Cause, DimensionMove, DriftSample } from '../core/drift-report.ts';
import type { ScoreStatus } from '../core/judge-run.ts';
import { lookUp } from '../core/objects.ts';
import { pointOf, tidy } from '../judge/scale.ts';
import type { RecordEntry } from '../loader/calibration-record.ts';
import type { Provider } from '../providers/provider.ts';
import { sideOf } from './band.ts';
import { judgeChanges, setupOf } from './baseline.ts';
import { crossedFloors } from './floors.ts';
import { bandVerdict, scoresOf } from './gate.ts';
import { levelsOf, passes, readEntry, shouldPass } from './reading.ts';
import type { Trial } from './trial.ts';

/** In points of five. */
const LEAST_MOVE = 0.5;

/** A finished trial as the report gives it: its verdict and, with a record, what moved and why. */
export function describeTrial(trial: Trial, provider: Provider): DriftSample {
  const { sample, task, baseline, replies, changed, band } = trial;
  const scores = scoresOf(trial);
  const average = 'noise' in band ? 'mean' : 'median';
  const score = scores.length > 0 ? tidy({ mean, median }[average](scores)) : null;
  const away = (other: number) => Math.abs(other - (score ?? 0));
  const [typical] = replies.toSorted((a, b) => away(a.score) - away(b.score));
  const { status, reason } = statusOf(trial);
  const recorded = baseline && tidy(mean([...baseline.entry.scores]));
  return {
    rubric: sample.rubric,
    file: sample.file.path,
    kind: sample.kind,
    model: task.model,
    scale: task.rubric.scale,
    threshold: task.rubric.threshold,
    label: sample.label,
    accepted: trial.accepted,
    expected: band.label,
    tolerance: band.tolerance,
    average,
    score,
    delta: score === null ? null : tidy(score - band.label),
    status,
    reason,
    floors: status === 'fail' ? crossedFloors(trial) : [],
    scores,
    dimensions: typical?.dimensions ?? [],
    recorded,
    causes: status === 'fail' && score !== null ? causesOf(trial, score, recorded) : [],
    moved: baseline ? movesOf(trial, baseline.entry) : [],
    judgeChanges: baseline ? judgeChanges(baseline.entry, setupOf(task, provider), typical) : [],
    changed,
  };
}

function statusOf(trial: Trial): { status: ScoreStatus; reason?: string } {
  const verdict = bandVerdict(trial);
  const { unscored, replies } = trial;
  if (verdict === 'fail' || (verdict === 'pass' && unscored?.status !== 'error')) return { status: verdict };
  if (verdict === 'unsure')
    return { status: 'skipped', reason: "out of band by no more than the judge's noise explains; run again" };
  const outside = 'noise' in trial.band ? 'near or out of band' : 'out of band';
  const suspicion = crossedFloors(trial).length > 0 ? 'across a floor' : outside;
  const unconfirmed = verdict !== 'pass' && replies.length > 0 ? `${suspicion}, but not confirmed: ` : '';
  return { status: unscored?.status ?? 'skipped', reason: `${unconfirmed}${unscored?.reason ?? 'not scored'}` };
}

function causesOf(trial: Trial, score: number, recorded: number | undefined): Cause[] {
  const { sample, task, baseline, changed, band } = trial;
  const { tolerance } = band;
  if (!baseline || recorded === undefined) return [...changed];
  // An edited sample that was given a new label is not held to its old score.
  const comparable = changed.length === 0 || baseline.key === sample.key;
  const missedFloor =
    !trial.accepted &&
    crossedFloors(trial).length > 0 &&
    passes(task.rubric, readEntry(baseline.entry, task.rubric)) !== shouldPass(task.rubric, sample);
  const mislabelled = comparable && (sideOf(recorded, band) !== 0 || missedFloor);
  const moved = !mislabelled || sideOf(score, { label: recorded, tolerance }) !== 0;
  const causes: Cause[] = changed.length === 0 && moved ? ['judge'] : [...changed];
  return mislabelled ? [...causes, 'label'] : causes;
}

/** By name, since an edit to the rubric may have renumbered them. */
function movesOf({ task, replies }: Trial, entry: RecordEntry): DimensionMove[] {
  const size = ({ score, recorded }: DimensionMove) => tidy(Math.abs(score - recorded));
  return task.rubric.dimensions
    .flatMap(({ id, name }) => {
      const before = lookUp(entry.dimensions, name);
      const now = levelsOf(replies, id);
      return before && now.length > 0 ? [{ id, name, recorded: tidy(mean([...before])), score: tidy(mean(now)) }] : [];
    })
    .filter((move) => size(move) >= LEAST_MOVE * pointOf(task.rubric.scale))
    .sort((a, b) => size(b) - size(a));
}
