import { expect, onTestFinished, test, vi } from 'vitest';
import { progressLine } from '../../eval/cli/session.ts';

test('a pipe hears of a long run now and then, and of a short one never', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines = [];
  const show = progressLine({ stderr: { isTTY: false, write: (text) => lines.push(text) } }, 'Probing', 'steps');
  show(0, 3);
  show(1, 3);
  expect(lines).toEqual([]);
  vi.advanceTimersByTime(31_000);
  show(3, 3);
  vi.advanceTimersByTime(60_000);
  expect(lines).toEqual(Array(2).fill('Probing: 1 of 3 steps done\n'));
});
