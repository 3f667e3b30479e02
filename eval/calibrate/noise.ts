import { sum, sumNthPowerDeviations } from 'simple-statistics';
import { pointOf } from '../judge/scale.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Group } from './selection.ts';

/** How repeated calls on the same text differ: a sum of squared deviations, and its degrees of freedom. */
export interface Spread {
  readonly squares: number;
  readonly freedom: number;
}

/** Standard deviations from call to call, in points of five. */
export interface Noise {
  /** Undefined when no sample was scored twice. */
  readonly overall?: number;
  readonly byRubric: ReadonlyMap<string, number>;
}

/** The calls that a sample gets in the record. A noisy judge needs more for a label that can be trusted. */
export const RECORDED_CALLS = { steady: 3, noisy: 6 };

/** A few calls say little of their own spread, so the wider estimate counts for this many more. */
const PRIOR_FREEDOM = 20;

/** Up to this share of the band, a median of five calls all but never leaves it by chance. */
const STEADY_SHARE = 0.3;

export const isNoisy = (noise: number | undefined, tolerance: number): noise is number =>
  noise !== undefined && noise > STEADY_SHARE * tolerance;

export const callsToRecord = (noise: number | undefined, tolerance: number): number =>
  RECORDED_CALLS[isNoisy(noise, tolerance) ? 'noisy' : 'steady'];

export function spreadOf(groups: readonly (readonly number[])[]): Spread {
  const repeated = groups.filter(({ length }) => length > 1);
  return {
    squares: sum(repeated.map((scores) => sumNthPowerDeviations([...scores], 2))),
    freedom: sum(repeated.map(({ length }) => length - 1)),
  };
}

/** The standard deviation that a spread shows, drawn towards a wider estimate of it. */
export const deviationOf = ({ squares, freedom }: Spread, prior: number, weight = PRIOR_FREEDOM): number =>
  Math.sqrt((squares + weight * prior ** 2) / (freedom + weight));

export function measureNoise(groups: readonly Group[], recorded: (sample: Sample) => readonly number[]): Noise {
  const scores = groups.map(({ rubric, samples }) => ({
    name: rubric.name,
    points: samples.map((sample) => recorded(sample).map((score) => score / pointOf(rubric.scale))),
  }));
  const all = spreadOf(scores.flatMap(({ points }) => points));
  if (all.freedom === 0) return { byRubric: new Map() };
  const overall = Math.sqrt(all.squares / all.freedom);
  return {
    overall,
    byRubric: new Map(scores.map(({ name, points }) => [name, deviationOf(spreadOf(points), overall)])),
  };
}
