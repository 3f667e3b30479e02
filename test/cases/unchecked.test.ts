// A run never passes on what nothing read, chose or counted.
import { expect, test } from 'vitest';
import { folder, writeFiles } from '../support/folder.ts';
import { DATASET, echo, jsonl, PLUGIN, run, withCases } from './support.ts';

const failing = echo('b', 'hello', { equals: 'bye' });
const planned = (expected_a) => ({
  'evals/cases/a.json': [{ id: 'p', user_input: 'hi', platform: 'x', planner_proposal: { a: 1 }, expected_a }],
});

test.each([
  ['a passing echo', { [DATASET]: jsonl(echo('a')) }, 2, 0],
  ['a failing echo', { [DATASET]: jsonl(failing) }, 2, 1],
  ['a recorded reply alone', planned(1), 0, 0],
  ['an echo beside a passing recorded reply', { [DATASET]: jsonl(echo('a')), ...planned(1) }, 2, 0],
  ['an echo beside a failing recorded reply', { [DATASET]: jsonl(echo('a')), ...planned(2) }, 1, 1],
])('%s exits by whether echo was chosen', async (_, files, unchosen, chosen) => {
  const root = folder(files);
  const runs = [
    await run(root),
    await run(root, ['--target', 'echo']),
    await run(root, [], { env: { EVAL_TARGET: 'echo' } }),
  ];
  expect(runs.map(({ code }) => code)).toEqual([unchosen, chosen, chosen]);
  expect(runs.map(({ cases }) => /no target was chosen/.test(cases.notice))).toEqual([DATASET in files, false, false]);
});

test('an invented key is refused where nothing would read it, and named to a rehearsal on echo', async () => {
  const hookCase = { id: 'h', input: { event: 'Stop' }, setup: 'git init', expect: { decision: 'none' } };
  expect(await run(withCases(hookCase))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a.jsonl:1:\d+: the top level has the unknown key "setup"; nothing would read it/),
  });
  for (const invented of [{ setup: 'git init' }, { input: { prompt: 'hello', setup: 'git init' } }]) {
    const root = writeFiles(withCases({ ...echo('a'), ...invented }), PLUGIN);
    expect(await run(root, ['--target', 'agent'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`${DATASET}:1: the agent target does not read the key "setup"`),
    });
    expect((await run(root)).cases.warnings).toEqual([expect.stringContaining('does not read the key "setup"')]);
  }
});

test("another tool's evals still load, and each key that is neither read nor a label is named", async () => {
  const evals = [{ id: 1, name: 'A', prompt: 'hi', setup: 'git init', should_trigger: true }];
  const root = folder({ ...PLUGIN, 'skills/greet/evals/evals.json': { evals } });
  const { cases } = await run(root, ['skills/greet/evals/evals.json', '--target', 'agent', '--dry-run']);
  expect(cases.warnings).toEqual(['skills/greet/evals/evals.json: skillgate does not read "setup"']);
});
