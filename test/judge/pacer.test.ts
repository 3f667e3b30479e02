import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { apiError, judged, never, setFiles } from '../support/judge.ts';

test('a rate limit that passes loses no sample, and counts no token', async () => {
  let [second, taken] = [0, 0];
  const { json } = await judged(setFiles(10), () => {
    const now = Math.floor(performance.now() / 100);
    if (now !== second) [second, taken] = [now, 0];
    return ++taken > 2 ? apiError(429, 'slow down', { 'retry-after-ms': '50' }) : undefined;
  });
  const { code, tier2 } = await json('--tier 2');
  expect([code, tier2.counts.pass, tier2.tokens.used, tier2.warnings]).toEqual([0, 20, 20_000, []]);
  expect(tier2.calls).toBeLessThan(60);
});

test('a rate limit uses up no attempt', async () => {
  const files = { ...setFiles(), 'config.json': { judge: { max_attempts: 1 } } };
  const { json } = await judged(files, ({ nth }) => (nth < 4 ? apiError(429) : undefined));
  expect(await json('--tier 2')).toMatchObject({ code: 0, tier2: { calls: 8 } });
});

test.each([429, 529])("one call's %i with retry-after holds back the others", async (status) => {
  const times = [];
  const { json } = await judged(setFiles(3), () =>
    times.push(performance.now()) === 1 ? apiError(status, 'later', { 'retry-after-ms': '300' }) : undefined,
  );
  expect((await json('--tier 2')).code).toBe(0);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(300);
});

test('a rate limit that does not pass stops the run', async () => {
  const { json, judge } = await judged(setFiles(10), () => apiError(429, 'never'));
  const { code, tier2 } = await json('--tier 2');
  expect([code, judge.calls.length, tier2.tokens.used]).toEqual([2, 9, 0]);
  expect(tier2.stopped.message).toBe('the rate limit did not pass in 8 waits (HTTP 429: never)');
});

test('an interrupt ends a wait', async () => {
  const controller = new AbortController();
  const { json, judge } = await judged(setFiles(), () => {
    void delay(100).then(() => controller.abort());
    return apiError(429, 'later', { 'retry-after-ms': '59000' });
  });
  const { tier2 } = await json('--tier 2', { signal: controller.signal });
  expect([tier2.stopped.cause, tier2.counts.skipped, judge.calls.length]).toEqual(['interrupted', 2, 1]);
});

test.each([
  [500, 'false', 2],
  [429, 'false', 2],
  [400, 'true', 0],
])('a %i with x-should-retry: %s exits %i', async (status, advice, code) => {
  const { json } = await judged(setFiles(), ({ nth }) =>
    nth === 1 ? apiError(status, 'no', { 'x-should-retry': advice }) : undefined,
  );
  expect(await json('--tier 2')).toMatchObject({ code, tier2: { calls: code === 0 ? 4 : 2 } });
});

test('calls that were lost together are sent again fewer at a time', async () => {
  const files = { ...setFiles(4), 'config.json': { judge: { timeout_seconds: 2 } } };
  let [open, most] = [0, 0];
  const { json, judge } = await judged(files, async ({ nth }) => {
    if (nth === 1) return judge.calls.length === 1 ? undefined : never();
    most = Math.max(most, ++open);
    await delay(30);
    open--;
    return undefined;
  });
  const { code, tier2 } = await json('--tier 2');
  expect([code, tier2.warnings]).toEqual([
    0,
    expect.arrayContaining([expect.stringContaining('judge.timeout_seconds')]),
  ]);
  expect(most).toBeLessThan(5);
});

test('a wait that is too long to make costs that call alone', async () => {
  const { json, judge } = await judged(setFiles(3), () =>
    judge.calls.length === 1 ? apiError(529, 'later', { 'retry-after-ms': '3600000' }) : undefined,
  );
  const { tier2 } = await json('--tier 2');
  expect(tier2.counts).toEqual({ pass: 5, fail: 0, error: 1, skipped: 0 });
  expect(tier2.samples[0].reason).toContain('the server asks for a wait of 3600 s');
});
