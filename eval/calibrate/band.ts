import { median } from 'simple-statistics';
import { tidy } from '../judge/scale.ts';

export interface Band {
  readonly label: number;
  readonly tolerance: number;
}

/** -1 below the band, 1 above it, and 0 inside or on its edge. */
export function sideOf(score: number, { label, tolerance }: Band): number {
  const delta = tidy(score - label);
  return Math.abs(delta) <= tolerance ? 0 : Math.sign(delta);
}

/**
 * Judges a sample by the median of up to `confirm` calls. Gives the verdict as soon as no further call could change
 * it, and until then the fewest further calls that might settle it.
 */
export function judgeBand(scores: readonly number[], band: Band, confirm: number): 'pass' | 'fail' | number {
  const [first] = scores;
  if (first === undefined) return 1;
  if (sideOf(first, band) === 0 && sideOf(median([...scores]), band) === 0) return 'pass';

  const left = confirm - scores.length;
  const sideIfRestAre = (score: number) => sideOf(median([...scores, ...Array<number>(left).fill(score)]), band);
  const [lowest, highest] = [sideIfRestAre(-Infinity), sideIfRestAre(Infinity)];
  if (lowest === highest) return lowest === 0 ? 'pass' : 'fail';
  const outside = scores.filter((score) => sideOf(score, band) !== 0).length;
  const majority = Math.floor(confirm / 2) + 1;
  return Math.min(left, Math.max(1, majority - Math.max(outside, scores.length - outside)));
}
