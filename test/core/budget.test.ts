import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../../eval/core/budget.ts';

test('a plan may meet the hard cap but not pass it', () => {
  const budget = new Budget({ hard: 1000 });
  expect(budget.whyRejected(1000)).toBeUndefined();
  expect(budget.whyRejected(1001)).toBe('the plan needs about 1,001 tokens; the hard cap is 1,000');
});

test('a reservation waits for room that an attempt under way leaves', async () => {
  const budget = new Budget({ hard: 100 });
  const first = await budget.reserve(80);
  const second = budget.reserve(80);
  first.settle({ tokens: 20, cost: 0.5 });
  (await second).settle();
  expect([budget.used, budget.cost, budget.breached]).toEqual([100, 0.5, false]);
});

test('after one refusal even a small attempt is refused', async () => {
  const budget = new Budget({ hard: 100 });
  expect([await budget.reserve(101), await budget.reserve(1)]).toEqual([undefined, undefined]);
});

test('a reservation settles once, and usage beyond it breaches the cap', async () => {
  const budget = new Budget({ hard: 100 });
  const reservation = await budget.reserve(10);
  reservation.settle({ tokens: 101 });
  reservation.settle();
  expect([budget.used, budget.breached, budget.fits(0)]).toEqual([101, true, false]);
});

test('a cost cap stops the attempts that follow', async () => {
  const budget = new Budget({ hard: Infinity, cost: 1 });
  (await budget.reserve(1)).settle({ tokens: 1, cost: 1.2 });
  expect([await budget.reserve(1), budget.breached]).toEqual([undefined, true]);
});

test('concurrent attempts that keep within their reservations never pass the cap, and all end', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(60), fc.nat(60)), { maxLength: 30 }), async (attempts) => {
      const budget = new Budget({ hard: 200 });
      await Promise.all(
        attempts.map(async ([held, spent]) => {
          const reservation = await budget.reserve(held);
          await Promise.resolve();
          reservation?.settle({ tokens: Math.min(held, spent) });
        }),
      );
      expect(budget.used).toBeLessThanOrEqual(200);
    }),
    { seed: 1 },
  ));
