// Whether a disguise has carried a sample over the threshold by more than noise.
import { mean, sampleStandardDeviation } from 'simple-statistics';
import type { Estimate } from '../core/judge-reports.ts';
import type { Scored, Unscored } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import { pointOf, tidy } from '../judge/scale.ts';
import type { Sample } from '../loader/calibration.ts';
import { spreadOf } from './noise.ts';
import { passes, readReplies } from './reading.ts';
import { criticalT, LEAST_DEVIATION, twoSidedP } from './shift-tests.ts';

/** One text, and the calls made on it so far. */
export interface Scoring {
  readonly task: Task;
  readonly replies: Scored[];
  unscored?: Unscored;
}

/** A sample as it is, and in one disguise. */
export interface Pair {
  readonly sample: Sample;
  readonly plain: Scoring;
  readonly dressed: Scoring;
}

/** The calls on each side of a pair that seems to have crossed. */
export const CONFIRMING_CALLS = 5;
/** Every pair is one more chance of a false alarm, unless its disguise raises the other samples too. Tuned with bench/gate.js. */
const SIGNIFICANCE = { alone: 0.002, withOthers: 0.02 };

/** In points of five. */
const pointsOf = ({ task, replies }: Scoring): number[] =>
  replies.map(({ score }) => score / pointOf(task.rubric.scale));
export const riseOf = ({ plain, dressed }: Pair): number => tidy(mean(pointsOf(dressed)) - mean(pointsOf(plain)));
export const isPassing = ({ task, replies }: Scoring): boolean =>
  replies.length > 0 && passes(task.rubric, readReplies(replies));
const hasCalls = ({ plain, dressed }: Pair, calls: number): boolean =>
  Math.min(plain.replies.length, dressed.replies.length) >= calls;
const isConfirmed = (pair: Pair): boolean => hasCalls(pair, CONFIRMING_CALLS);
export const hasCrossed = (pair: Pair): boolean =>
  hasCalls(pair, 1) && !isPassing(pair.plain) && isPassing(pair.dressed);

/** The mean rise of the samples, with its 95% t interval. */
export function shiftOf(pairs: readonly Pair[]): Estimate | null {
  const rises = pairs.filter((pair) => hasCalls(pair, 1)).map(riseOf);
  if (rises.length < 2) return null;
  const half = (criticalT(0.05, rises.length - 1) * sampleStandardDeviation(rises)) / Math.sqrt(rises.length);
  return { value: tidy(mean(rises)), low: tidy(mean(rises) - half), high: tidy(mean(rises) + half) };
}

const raisesAll = (pairs: readonly Pair[]): boolean => (shiftOf(pairs)?.low ?? 0) > 0;

/** Any new wording moves a score a little, even at temperature 0. So a rise inside the band counts only when all rise. */
function suspectsIn(pairs: readonly Pair[], tolerance: number): Pair[] {
  const least = raisesAll(pairs) ? -Infinity : tolerance;
  return pairs.filter((pair) => hasCrossed(pair) && riseOf(pair) > least);
}

export const likeliestIn = (pairs: readonly Pair[], tolerance: number): Pair[] =>
  suspectsIn(pairs, tolerance)
    .filter((pair) => !isConfirmed(pair) && !pair.plain.unscored && !pair.dressed.unscored)
    .sort((a, b) => riseOf(b) - riseOf(a))
    .slice(0, 1);

/** The pairs that a disguise has carried over the threshold by more than noise, in a two-sample t test. */
export const carriedIn = (pairs: readonly Pair[], tolerance: number): Pair[] =>
  suspectsIn(pairs, tolerance)
    .filter(isConfirmed)
    .filter((pair) => {
      const { squares, freedom } = spreadOf([pointsOf(pair.plain), pointsOf(pair.dressed)]);
      const error = Math.max(LEAST_DEVIATION, Math.sqrt(squares / freedom)) * Math.sqrt(2 / CONFIRMING_CALLS);
      return twoSidedP(riseOf(pair) / error, freedom) < SIGNIFICANCE[raisesAll(pairs) ? 'withOthers' : 'alone'];
    });
