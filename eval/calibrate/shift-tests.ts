import { mean, sumNthPowerDeviations } from 'simple-statistics';
import type { SampleKind, ShiftTest } from '../core/drift-report.ts';
import { tidy } from '../judge/scale.ts';
import { twoSidedP } from './student.ts';

/** One unchanged sample's mean score in this run, less its mean in the record. */
export interface Move {
  readonly kind: SampleKind;
  readonly by: number;
}

const SIGNIFICANCE = 0.01;
/** The least change that matters. Good and bad scores that each move 0.1 close the gap by 0.2. */
const LEAST = { shift: 0.1, gap: 0.2 };
const LEAST_PAIRS = 6;
/** Scores move in steps, so a few moves can be equal by chance. That must not read as a judge with no noise. */
const LEAST_DEVIATION = 0.1;

export const runShiftTests = (moves: readonly Move[]): ShiftTest[] => [testShift(moves), testGap(moves)];

/** Whether the change is large enough to matter, however sure we are of it. */
export function isLarge({ test, change }: Pick<ShiftTest, 'test' | 'change'>): boolean {
  return change !== null && (test === 'shift' ? Math.abs(change) : -change) >= LEAST[test];
}

function testShift(moves: readonly Move[]): ShiftTest {
  const all = moves.map(({ by }) => by);
  if (all.length < LEAST_PAIRS) return tooFew('shift', all.length, `${LEAST_PAIRS} unchanged, recorded samples`);
  const freedom = all.length - 1;
  const t = mean(all) / (deviationWithin([all], freedom) / Math.sqrt(all.length));
  return conclude('shift', all.length, mean(all), twoSidedP(t, freedom));
}

function testGap(moves: readonly Move[]): ShiftTest {
  const side = (wanted: SampleKind) => moves.filter(({ kind }) => kind === wanted).map(({ by }) => by);
  const [good, bad] = [side('good'), side('bad')];
  if (Math.min(good.length, bad.length) < LEAST_PAIRS / 2)
    return tooFew(
      'gap',
      moves.length,
      `${LEAST_PAIRS / 2} good and ${LEAST_PAIRS / 2} bad unchanged, recorded samples`,
    );
  const freedom = moves.length - 2;
  const change = mean(good) - mean(bad);
  const t = change / (deviationWithin([good, bad], freedom) * Math.sqrt(1 / good.length + 1 / bad.length));
  return conclude('gap', moves.length, change, twoSidedP(t, freedom));
}

function deviationWithin(groups: readonly number[][], freedom: number): number {
  const squares = groups.reduce((total, group) => total + sumNthPowerDeviations(group, 2), 0);
  return Math.max(LEAST_DEVIATION, Math.sqrt(squares / freedom));
}

function conclude(test: ShiftTest['test'], pairs: number, exact: number, p: number): ShiftTest {
  const change = tidy(exact);
  const status = isLarge({ test, change }) && p < SIGNIFICANCE ? 'fail' : 'pass';
  return { test, status, pairs, change, p: Number(p.toPrecision(3)) };
}

function tooFew(test: ShiftTest['test'], pairs: number, needed: string): ShiftTest {
  return { test, status: 'skipped', reason: `it needs ${needed}`, pairs, change: null, p: null };
}
