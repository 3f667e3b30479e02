import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judged, rubricText, setFiles } from '../support/judge.ts';

const namesIn = (root) =>
  readdirSync(join(root, 'calibration'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .sort();

async function expectRefusal({ root, json }, reason, flags = '') {
  const before = namesIn(root);
  const { code, record } = await json(`judge record --relabel${flags}`);
  expect([code, namesIn(root)]).toEqual([2, before]);
  expect(new Set(record.relabels.map(({ status }) => status))).toEqual(new Set(['error']));
  expect(record.relabels.map((each) => each.reason)).toContainEqual(expect.stringContaining(reason));
}

test('a judge that gives everything 4 cannot be relabelled into a pass', async () => {
  const project = await judged(setFiles(2, 2), () => 4);
  await expectRefusal(project, 'a bad sample would reach the pass threshold of 3.5');
  await expectRefusal(project, 'could no longer be told apart', ' --dry-run');
  expect((await project.json('--tier 2')).code).toBe(1);
});

test('one sample that would cross the threshold holds back every rubric', async () => {
  const answer = ({ name, worth }) => (name === 'r02-g1' ? 3.4 : worth + 0.2);
  await expectRefusal(await judged(setFiles(2, 2), answer), 'a good sample would fall below the pass threshold');
});

test('good and bad may not close in to within the band, even on their own sides of the threshold', async () => {
  await expectRefusal(await judged(setFiles(), ({ worth }) => (worth === 4 ? 3.6 : 3.4)), 'told apart');
});

test('a label may cross to the side that its folder says', async () => {
  const files = { ...setFiles(), 'rubrics/r01.md': rubricText('r01', 'Pass threshold: 4.2') };
  const { code, record } = await (await judged(files, ({ worth }) => worth + 0.4)).json('judge record --relabel');
  expect([code, ...record.relabels.map(({ status }) => status)]).toEqual([0, 'renamed', 'renamed']);
});

test('nothing is renamed until every sample is recorded', async () => {
  const answer = ({ name, worth }) => (name === 'r01-g1' ? { text: 'no' } : worth + 0.2);
  await expectRefusal(await judged(setFiles(1, 2), answer), 'not recorded yet');
});

test('a rename that fails takes back those before it', async () => {
  const { root, judge, json } = await judged(setFiles(1, 2));
  const gone = join('r01', 'good', 'g1.score-4.0.md');
  const others = namesIn(root).filter((name) => name !== gone);
  judge.answer = ({ worth }) => {
    rmSync(join(root, 'calibration', gone), { force: true });
    return worth + 0.2;
  };
  const { code, record } = await json('judge record --relabel');
  expect([code, namesIn(root)]).toEqual([2, others]);
  expect(record.relabels[2].reason).toContain('ENOENT');
});
