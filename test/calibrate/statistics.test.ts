import fc from 'fast-check';
import { median } from 'simple-statistics';
import { expect, test } from 'vitest';
import { figuresOf } from '../../eval/calibrate/agreement.ts';
import { judgeByMedian } from '../../eval/calibrate/band.ts';
import { runShiftTests, twoSidedP } from '../../eval/calibrate/shift-tests.ts';

test.each([
  [12.706, 1, 0.05],
  [4.303, 2, 0.05],
  [-4.032, 5, 0.01],
  [2.878, 18, 0.01],
  [2.861, 19, 0.01],
  [1.98, 120, 0.05],
  [0, 7, 1],
])("t = %d with %i degrees of freedom has the tables' p of %d", (t, freedom, p) => {
  expect(twoSidedP(t, freedom)).toBeCloseTo(p, 4);
});

test('stopping a confirmation early gives the verdict of the whole median', () => {
  const band = { label: 3, tolerance: 0.5 };
  const score = fc.integer({ min: 4, max: 20 }).map((quarters) => quarters / 4);
  fc.assert(
    fc.property(fc.constantFrom(1, 2.25, 4), fc.array(score, { maxLength: 6 }), (first, rest) => {
      const all = [first, ...rest];
      let made = 1;
      let verdict;
      while (typeof (verdict = judgeByMedian(all.slice(0, made), band, all.length)) === 'number') made += verdict;
      expect(verdict).toBe(Math.abs(median(all) - 3) <= 0.5 ? 'pass' : 'fail');
      expect(made).toBeLessThanOrEqual(all.length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

const tests = (good, bad) =>
  runShiftTests([...good.map((by) => ({ kind: 'good', by })), ...bad.map((by) => ({ kind: 'bad', by }))]).map(
    ({ status }) => status,
  );
const ten = (by) => Array(10).fill(by);

test.each([
  ['no move', ten(0), ten(0), 'pass', 'pass'],
  ['a sure move that is too small to matter', ten(0.08), ten(0.08), 'pass', 'pass'],
  ['a shift up', ten(0.1), ten(0.1), 'fail', 'pass'],
  ['a closing gap', ten(-0.2), ten(0.2), 'pass', 'fail'],
  ['a widening gap', ten(0.2), ten(-0.2), 'pass', 'pass'],
  ['a large mean from one sample', [-3, ...ten(0)], ten(0), 'pass', 'pass'],
  ['too few pairs', [1, 1, 1], [1, 1], 'skipped', 'skipped'],
  ['one side only', ten(0.3), [], 'fail', 'skipped'],
])('%s', (_, good, bad, ...expected) => expect(tests(good, bad)).toEqual(expected));

test('agreement gives tied scores their mean rank', () => {
  const samples = [2, 2, 3, 5, null].map((score, i) => ({ expected: i + 1, score }));
  // Ranks 1 2 3 4 against 1.5 1.5 3 4: 4.5 / sqrt(5 × 4.5).
  expect(figuresOf(samples)).toEqual({ count: 4, spearman: 0.9487, bias: 0.5, meanError: 0.5, spread: 0.5774 });
});
