import { mean, median } from 'simple-statistics';
import type { Config } from '../core/config.ts';
import { plural } from '../core/text.ts';
import { tidy } from '../judge/scale.ts';
import { deviationOf, RECORDED_CALLS, spreadOf } from './noise.ts';

/** On the rubric's own scale. */
export interface Band {
  /** The centre: the accepted score, or else the one in the file name. */
  readonly label: number;
  readonly tolerance: number;
}

/** The band of a sample whose judge has proved noisy. */
export interface NoisyBand extends Band {
  /** The standard deviation from call to call on the sample's rubric. */
  readonly noise: number;
  readonly recorded: readonly number[];
  /** Whether the rubric or the sample differs from the record. */
  readonly edited: boolean;
}

/** A verdict, or else how many more calls to make. `unsure` is outside the band by no more than noise explains. */
export type BandVerdict = 'pass' | 'fail' | 'unsure' | number;

/** The most calls on one sample, unless `--confirm` gives a number. */
export const CONFIRMING_CALLS = { steady: 5, noisy: 8 };

/**
 * How many standard errors a mean must lie from its label. Every unchanged sample of a plan is one more chance of a
 * false alarm, whereas edited ones are few and already suspect. Tuned with bench/gate.js.
 */
const STANDARD_ERRORS = { unchanged: 3.8, edited: 2.5 };

/** To pass early, a mean must lie inside the band by this many standard deviations of what further calls could do. */
const PASSING_MARGIN = { unchanged: 0.4, edited: 1.5 };

/** Noise explains no more than this many times the band, or a judge that answers at random would never fail. */
const WIDEST = 2.5;

/** In points of five. */
export const toleranceOf = (config: Config): number => config.calibration?.tolerance ?? 0.5;

/** -1 below the band, 1 above it, and 0 inside or on its edge. */
export function sideOf(score: number, { label, tolerance }: Band): number {
  const delta = tidy(score - label);
  return Math.abs(delta) <= tolerance ? 0 : Math.sign(delta);
}

/** Judges a steady judge by the median of up to `confirm` calls, as soon as no further call could change it. */
export function judgeByMedian(scores: readonly number[], band: Band, confirm: number): BandVerdict {
  const [first] = scores;
  if (first === undefined) return 1;
  if (sideOf(first, band) === 0 && sideOf(median([...scores]), band) === 0) return 'pass';

  const left = confirm - scores.length;
  const sideIfRestAre = (score: number) => sideOf(median([...scores, ...Array<number>(left).fill(score)]), band);
  const [lowest, highest] = [sideIfRestAre(-Number.MAX_SAFE_INTEGER), sideIfRestAre(Number.MAX_SAFE_INTEGER)];
  if (lowest === highest) return lowest === 0 ? 'pass' : 'fail';
  const outside = scores.filter((score) => sideOf(score, band) !== 0).length;
  const majority = Math.floor(confirm / 2) + 1;
  return Math.min(left, Math.max(1, majority - Math.max(outside, scores.length - outside)));
}

/** How far noise alone can carry the mean of `calls` calls from a label that is the mean of `recorded` calls. */
function reachOf(noise: number, calls: number, recorded: number, edited = false): number {
  const error = noise * Math.sqrt(1 / calls + (recorded > 0 ? 1 / recorded : 0));
  return STANDARD_ERRORS[edited ? 'edited' : 'unchanged'] * error;
}

const noiseOf = (scores: readonly number[], band: NoisyBand): number =>
  deviationOf(spreadOf([band.recorded, scores]), band.noise);

/** The distance beyond which the mean of `calls` calls shows drift: the band's edge, or as far as noise can carry it. */
function failingDistance(scores: readonly number[], band: NoisyBand, calls: number): number {
  const reach = reachOf(noiseOf(scores, band), calls, band.recorded.length, band.edited);
  return tidy(Math.min(Math.max(band.tolerance, reach), WIDEST * band.tolerance));
}

/** Judges a noisy judge by the mean of up to `confirm` calls, which varies less than their median. */
export function judgeByMean(scores: readonly number[], band: NoisyBand, confirm: number): BandVerdict {
  const made = scores.length;
  if (made === 0) return 1;
  const distance = tidy(Math.abs(mean([...scores]) - band.label));
  const couldMove = noiseOf(scores, band) * Math.sqrt(Math.max(0, 1 / made - 1 / confirm));
  const margin = PASSING_MARGIN[band.edited ? 'edited' : 'unchanged'] * couldMove;
  if (distance + margin <= band.tolerance) return 'pass';
  if (made >= confirm) return distance > failingDistance(scores, band, made) ? 'fail' : 'unsure';
  if (made < 3) return 1;
  return distance > failingDistance(scores, band, made) + couldMove ? 'fail' : Math.min(2, confirm - made);
}

const isTooFar = (reach: number, tolerance: number): boolean => reach > 1.1 * tolerance;

/** Whether no number of calls that skillgate would make keeps this noise inside the band. */
export const isTooNoisy = (noise: number | null | undefined, tolerance: number): boolean =>
  isTooFar(reachOf(noise ?? 0, CONFIRMING_CALLS.noisy, RECORDED_CALLS.noisy), tolerance);

/** Says when noise, in points of five, can carry a mean past the band by a tenth or more. */
export function warnOfNoise(noise: number | undefined, recordedCalls: number, tolerance: number): string[] {
  if (noise === undefined) return [];
  const reach = reachOf(noise, CONFIRMING_CALLS.noisy, recordedCalls);
  if (!isTooFar(reach, tolerance)) return [];
  const effect =
    reach > WIDEST * tolerance
      ? 'expect false alarms'
      : `a score outside it has no verdict up to about ±${reach.toFixed(2)}`;
  const advice =
    recordedCalls < RECORDED_CALLS.noisy
      ? `the record has ${plural(recordedCalls, 'call')} a sample; add more with: skillgate judge accept`
      : 'use a judge that takes temperature 0, or a rubric with more dimensions and sharper levels';
  return [
    `the judge's noise of ${noise.toFixed(2)} is too large for the band of ±${tolerance} (both on a scale of 1 to 5), so ${effect}; ${advice}`,
  ];
}
