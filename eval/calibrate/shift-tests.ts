import { mean, sum } from 'simple-statistics';
import type { SampleKind, ShiftTest } from '../core/drift-report.ts';
import { tidy } from '../judge/scale.ts';
import { deviationOf, spreadOf } from './noise.ts';

/** One unchanged sample's mean score in this run, less its mean in the record, in points of five. */
export interface Move {
  readonly kind: SampleKind;
  readonly by: number;
  /** For a noisy judge: the variance that its noise alone gives this move, and how many repeats show that. */
  readonly chance?: { readonly variance: number; readonly freedom: number };
}

/** What the record knows of the noise sharpens a test, which pays for a stricter level. */
const SIGNIFICANCE = { steady: 0.01, noisy: 0.005 };
/** The least change that matters. Good and bad scores that each move 0.1 close the gap by 0.2. */
const LEAST = { shift: 0.1, gap: 0.2 };
export const LEAST_PAIRS = 6;
/** Scores move in steps, so a few moves can be equal by chance. That must not read as a judge with no noise. */
export const LEAST_DEVIATION = 0.1;

export const runShiftTests = (moves: readonly Move[]): ShiftTest[] => [testShift(moves), testGap(moves)];

/** Whether the change is large enough to matter, however sure we are of it. */
export function isLarge({ test, change }: Pick<ShiftTest, 'test' | 'change'>): boolean {
  return change !== null && (test === 'shift' ? Math.abs(change) : -change) >= LEAST[test];
}

function testShift(moves: readonly Move[]): ShiftTest {
  const all = moves.map(({ by }) => by);
  if (all.length < LEAST_PAIRS) return tooFew('shift', all.length, `${LEAST_PAIRS} unchanged, recorded samples`);
  return conclude('shift', moves, [all], mean(all));
}

function testGap(moves: readonly Move[]): ShiftTest {
  const side = (wanted: SampleKind) => moves.filter(({ kind }) => kind === wanted).map(({ by }) => by);
  const [good, bad] = [side('good'), side('bad')];
  const each = LEAST_PAIRS / 2;
  if (Math.min(good.length, bad.length) < each)
    return tooFew('gap', moves.length, `${each} good and ${each} bad unchanged, recorded samples`);
  return conclude('gap', moves, [good, bad], mean(good) - mean(bad));
}

/** A t test of the mean of one group, or of the difference between the means of two. */
function conclude(test: ShiftTest['test'], moves: readonly Move[], groups: number[][], exact: number): ShiftTest {
  const spread = spreadOf(groups);
  const known = moves.flatMap(({ chance }) => chance ?? []);
  const isNoisy = known.length === moves.length;
  const repeats = isNoisy ? sum(known.map(({ freedom }) => freedom)) : 0;
  const expected = isNoisy ? Math.sqrt(mean(known.map(({ variance }) => variance))) : 0;
  const deviation = Math.max(LEAST_DEVIATION, deviationOf(spread, expected, repeats));
  const error = deviation * Math.sqrt(sum(groups.map(({ length }) => 1 / length)));
  const p = twoSidedP(exact / error, spread.freedom + repeats);
  const change = tidy(exact);
  const status = isLarge({ test, change }) && p < SIGNIFICANCE[isNoisy ? 'noisy' : 'steady'] ? 'fail' : 'pass';
  return { test, status, pairs: moves.length, change, p: Number(p.toPrecision(3)) };
}

function tooFew(test: ShiftTest['test'], pairs: number, needed: string): ShiftTest {
  return { test, status: 'skipped', reason: `it needs ${needed}`, pairs, change: null, p: null };
}

/**
 * The chance that Student's t with a whole number of degrees of freedom lies further from 0 than `t`, on either side.
 * Abramowitz and Stegun, 26.7.3 and 26.7.4. simple-statistics gives the statistic, but not its distribution.
 */
export function twoSidedP(t: number, freedom: number): number {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(freedom));
  const odd = freedom % 2 === 1;
  let sum = 0;
  for (let power = odd ? 1 : 0, term = odd ? Math.cos(angle) : 1; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  const inside = odd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
  return Math.max(0, 1 - inside);
}

/** The `t` at which `twoSidedP` is `p`, by bisection. */
export function criticalT(p: number, freedom: number): number {
  let [low, high] = [0, 1000];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (twoSidedP(middle, freedom) > p) low = middle;
    else high = middle;
  }
  return high;
}
