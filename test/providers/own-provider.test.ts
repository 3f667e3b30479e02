import { expect, test } from 'vitest';
import { checkDrift } from '../../eval/calibrate/check-drift.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { folder } from '../support/folder.ts';
import { never, readPrompt, setFiles, verdictOf } from '../support/judge.ts';

const check = (complete, options = {}) => {
  const root = folder({ ...setFiles(), 'config.json': { judge: { timeout_seconds: 0.05, max_attempts: 1 } } });
  return checkDrift(openWorkspace(root), { env: {}, provider: { name: 'mine', complete }, ...options });
};

test('a name and one function make a judge', async () => {
  const report = await check(async ({ prompt }) => ({ text: verdictOf(readPrompt(prompt).worth) }));
  expect(report).toMatchObject({ verdict: 'pass', provider: 'mine', counts: { pass: 2 } });
});

test.each([
  [() => Promise.reject(new Error('broke')), 'broke'],
  [never, 'timed out after 0.05 s (1 attempt)'],
  [async () => undefined, "the provider's reply has no text"],
])('one that misbehaves gives an error, not a crash (%#)', async (complete, reason) => {
  const { verdict, samples } = await check(complete);
  expect([verdict, samples[0].reason]).toEqual(['incomplete', reason]);
});

test('a count that the command line would refuse is refused here too', async () => {
  await expect(check(never, { sampleRubrics: 0 })).rejects.toThrow('sampleRubrics must be a whole number');
});
