import { expect, onTestFinished, test, vi } from 'vitest';
import { limitsOf } from '../../eval/cases/run/runner.ts';
import { startDeadline } from '../../eval/core/halt.ts';
import { findTarget } from '../../eval/cases/targets/registry.ts';
import { echo, run, startService, withCases } from './support.ts';

const open = async (name) => (await findTarget(name))({ workspace: {}, settings: {}, env: {}, pluginFolders: [] });

test.each([
  ['echo', { maxOutputTokens: 512, maxTurns: 4, timeoutSeconds: 30 }],
  ['agent', { maxOutputTokens: 32_000, maxTurns: 25, timeoutSeconds: 300 }],
])('the %s target has its default limits', async (name, limits) => {
  expect(limitsOf({}, { settings: {}, target: await open(name) })).toEqual({ ...limits, repeat: 1, minCaseRate: 1 });
});

test("a case's limit beats the run's, which beats the target's", async () => {
  const runner = { settings: { maxTurns: 7, timeoutSeconds: 8 }, target: await open('agent') };
  expect(limitsOf({ maxTurns: 9 }, runner)).toMatchObject({ maxOutputTokens: 32_000, maxTurns: 9, timeoutSeconds: 8 });
});

test('a deadline passes at its second, and not before', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const deadline = startDeadline(30, new AbortController().signal);
  const after = (ms) => vi.advanceTimersByTime(ms) && [deadline.passed(), deadline.signal.aborted];
  expect([after(29_999), after(1)]).toEqual([
    [false, false],
    [true, true],
  ]);
});

test.each([
  [200_000, 0],
  [200_001, 1],
])('by default, a run of %i tokens exits %i', async (inputTokens, code) => {
  const { flags } = await startService(() => ({ text: 'hello', inputTokens, outputTokens: 0 }));
  expect((await run(withCases(echo('a')), flags)).code).toBe(code);
});

test('a target that answers at once gets no timer, since thousands of them would slow the run', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const deadlinesOf = async (flags) => {
    timers.mockClear();
    await run(withCases(echo('a')), ['--timeout-seconds', '77', ...flags]);
    return timers.mock.calls.filter(([, ms]) => ms === 77_000).length;
  };
  expect([await deadlinesOf([]), await deadlinesOf((await startService()).flags)]).toEqual([0, 1]);
});
