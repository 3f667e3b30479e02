import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judged, setFiles } from '../support/judge.ts';

const setOn = (scale, good, bad) => ({
  'rubrics/own.md': `Scale: ${scale}\n\n## Criteria\n\n- Clarity\n- Safety\n`,
  [`calibration/own/good/a.score-${good}.md`]: 'Good.',
  [`calibration/own/bad/b.score-${bad}.md`]: 'Bad.',
});
const giving =
  (good, bad) =>
  ({ work }) => {
    const [D1, D2] = work === 'Good.' ? good : bad;
    return work.startsWith('The work') ? undefined : { text: JSON.stringify({ D1, D2 }) };
  };

test.each([
  ['0-10', 9, 0, 1.25, 'a whole number from 0 (worst) to 10', [8, 8], [7, 8]],
  ['1-4', 4, 1, 0.375, 'a whole number from 1 (worst) to 4', [4, 4], [3, 4]],
  ['0-1', 0.9, 0.1, 0.125, 'a number from 0 (worst) to 1', [0.8, 0.8], [0.7, 0.8]],
  ['pass/fail', 1, 0, 0.125, '1 (pass) or 0 (fail)', [1, 1], [1, 0]],
])(
  'a rubric on %s has its own labels, prompt and band',
  async (scale, good, bad, tolerance, words, inside, outside) => {
    const { json, judge } = await judged(setOn(scale, good, bad), giving(inside, [bad, bad]));
    expect(await json('--all')).toMatchObject({
      code: 0,
      tier2: { samples: [{ expected: good, tolerance }, { score: bad }] },
    });
    expect(JSON.stringify(judge.calls[0].body.system)).toContain(words);
    judge.answer = giving(outside, [bad, bad]);
    expect((await json('--tier 2')).code).toBe(1);
    judge.answer = giving([11, 11], [bad, bad]);
    expect((await json('--tier 2')).tier2.samples[0].reason).toContain('out of range');
  },
);

test('scores off 1 to 5 are recorded, and labels on 0 to 1 get two decimals', async () => {
  const { root, json } = await judged({ ...setOn('0-1', 0.9, 0.1), ...setFiles() }, giving([0.8, 0.9], [0.1, 0.1]));
  expect((await json('judge record --relabel')).record.relabels).toEqual([
    { from: 'calibration/own/good/a.score-0.9.md', to: 'calibration/own/good/a.score-0.85.md', status: 'renamed' },
  ]);
  expect(JSON.parse(readFileSync(join(root, 'calibration/record.json'), 'utf8')).version).toBe(3);
  expect((await json('--tier 2')).code).toBe(0);
  expect((await json('judge calibrate')).calibration.models).toMatchObject([{ count: 4, meanError: 0, spearman: 1 }]);
});

test('a label off its rubric’s scale is refused', async () => {
  expect((await (await judged(setOn('1-4', 4.5, 1))).run('--tier 2')).stderr).toContain('off the scale of 1 to 4');
});

test('a sample that gives away its score on another scale is found', async () => {
  const { json } = await judged({
    ...setOn('0-10', 9, 0),
    'calibration/own/good/a.score-9.md': 'I gave it a score of 9/10.',
  });
  expect((await json('--tier 1')).tier1.findings).toMatchObject([{ rule: 'leaked-sample-score' }]);
});
