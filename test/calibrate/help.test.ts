import { appendFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apiError, judged, setFiles } from '../support/judge.ts';

const GOOD = 'calibration/r01/good/g1.score-4.0.md';
const helpOf = ({ stderr }) => stderr.split('\n').filter((line) => line.startsWith('help: '));
const edit = (file) => (root) => appendFileSync(join(root, file), 'More.');
const mislabel = (root) => renameSync(join(root, GOOD), join(root, GOOD.replace('4.0', '5.0')));
const lower = ({ name, worth }) => (name === 'r01-g1' ? 3 : worth);

test.each([
  ['nothing', undefined, undefined, []],
  ['an edited rubric that fails', edit('rubrics/r01.md'), lower, ['undo the edit to the rubric']],
  ['an edited sample that fails', edit(GOOD), lower, ['correct the new or edited sample']],
  ['a wrong label', mislabel, undefined, ['may be disagreement with the labels']],
  ['a shift inside the bands', undefined, ({ worth }) => worth - 0.2, ['judge accept --rescore']],
  ['an edit that passes', edit(GOOD), undefined, ['record the edits']],
  ['a new model that passes', undefined, () => ({ model: 'newer' }), ['to keep this judge']],
  ['a refusal', undefined, () => ({ stop_reason: 'refusal' }), ['an error is not drift']],
  ['a bad key, whose message has the step', undefined, () => apiError(401), []],
  ['the cap', undefined, () => ({ usage: { input_tokens: 80_000, output_tokens: 1 } }), ['raise --tokens-hard']],
])('the next step after %s', async (_, change, answer, steps) => {
  const { root, run, judge } = await judged(setFiles(3));
  await run('judge record --calls 1');
  change?.(root);
  judge.answer = answer ?? judge.answer;
  expect(helpOf(await run('--tier 2'))).toEqual(steps.map((step) => expect.stringContaining(step)));
});

test('a pass with no record says what it could not test, in every format', async () => {
  const { run } = await judged();
  expect(helpOf(await run('--tier 2'))).toEqual([expect.stringContaining('make a record')]);
  expect((await run('--tier 2 --format markdown')).stdout).toContain('Help: to catch a shift');
  expect(helpOf(await run('--tier 2 --dry-run'))).toEqual([]);
});

test('a stop lists each unscored sample, and then its cause', async () => {
  const { stderr } = await (await judged(setFiles(3), () => apiError(401))).run('--tier 2');
  expect(stderr).toMatch(/\n(SKIP .*the run was stopped\n){5}\n(.*\n){3}STOPPED: authentication failed/);
});

test('a shift test that lacks pairs says how to draw enough', async () => {
  const { run } = await judged(setFiles(1, 3));
  await run('judge record --calls 1');
  expect((await run('--tier 2')).stderr).toContain('recorded samples; draw more with --samples-per-rubric 6');
  expect((await run('--tier 2 --samples-per-rubric 6')).stderr).not.toContain('SKIP');
});

test('a record too large for one run says first what it costs and which flag allows it, and folds what is left', async () => {
  const { run, json } = await judged(setFiles(5, 3));
  const { stderr } = await run('judge record --tokens-hard 5000');
  const [, cap] = /^Note: .*the whole job is 90 calls, about \$0\.\d\d, and --tokens-hard (\d+) allows it in one/.exec(
    stderr,
  );
  expect([stderr.match(/^SKIP/gm).length, stderr]).toEqual([20, expect.stringContaining('more; --verbose lists them')]);
  expect((await json(`judge record --tokens-hard ${cap}`)).code).toBe(0);
});

test('the command that it names accepts the judge of this run', async () => {
  const { run } = await judged(setFiles(), ({ worth }) => worth - 1);
  expect(helpOf(await run('--tier 2 --provider openai --model m'))).toEqual([
    expect.stringMatching(/run: skillgate judge accept --provider openai --model m$/),
  ]);
});
