import { expect, test } from 'vitest';
import { Budget } from '../../eval/core/budget.ts';
import { mostTokens } from '../../eval/judge/estimate.ts';
import { Ledger } from '../../eval/judge/ledger.ts';

const request = { model: 'm', system: '', prompt: '', schema: {}, maxTokens: 899 };
const using = (tokens) => ({ text: '', usage: { inputTokens: tokens, outputTokens: 0 } });

test('an attempt that was waiting for room learns of an overrun before it starts', async () => {
  expect(mostTokens(request)).toBe(1000);
  const ledger = new Ledger(new Budget({ hard: 2900 }), 1);
  const [first, second] = [await ledger.reserve(request), await ledger.reserve(request)];
  const third = ledger.reserve(request);
  first(using(1600));
  second(using(100));
  // 1,200 tokens are left: enough for the first estimate, but not for a call like the first.
  expect([await third, ledger.calls, ledger.stopped.cause]).toEqual([undefined, 2, 'cap']);
});

test('a request that an earlier run paid for needs no room', async () => {
  const request = { model: 'm', system: '', prompt: '', schema: {}, maxTokens: 1000 };
  expect(await new Ledger(new Budget({ hard: 10 }), 1).reserve(request, true)).toBeTypeOf('function');
});
