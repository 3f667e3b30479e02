import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgeByMedian, sideOf } from '../../eval/calibrate/band.ts';
import { runShiftTests } from '../../eval/calibrate/shift-tests.ts';
import { judged, setFiles } from '../support/judge.ts';

test.each([
  [3.8999, -1],
  [3.9, 0],
  [4.9, 0],
  [4.9001, 1],
])('%d lies on side %i of the band around 4.4', (score, side) => {
  expect(sideOf(score, { label: 4.4, tolerance: 0.5 })).toBe(side);
});

test('a first score in band does not pass a sample whose second pass takes the median out', () => {
  expect(judgeByMedian([4, 2], { label: 4, tolerance: 0.5 }, 5)).toBe(2);
});

describe('the paired tests on six pairs', () => {
  const run = (...moves) => runShiftTests(moves.map((by, i) => ({ kind: i < 3 ? 'good' : 'bad', by })));

  test('a p between 0.01 and 0.05 is no alarm', () => {
    // The mean is 0.3 and the deviation sqrt(0.24 / 5), so t = 3.354 with 5 degrees of freedom.
    expect(run(0.1, 0.5, 0.1, 0.5, 0.1, 0.5)[0]).toMatchObject({ status: 'pass', p: expect.closeTo(0.0202, 3) });
  });

  test('equal moves are not taken for a judge with no noise', () => {
    expect([0.1, 0.2].map((by) => run(...Array(6).fill(by))[0].status)).toEqual(['pass', 'fail']);
  });

  test('the gap test pools the variance of both sides', () => {
    // The gap closes by 0.6 and each side deviates by 0.2, so t = 3.674 with 4 degrees of freedom.
    expect(run(-0.5, -0.3, -0.1, 0.1, 0.3, 0.5)[1]).toMatchObject({ change: -0.6, p: expect.closeTo(0.0213, 3) });
  });
});

describe('a run in which every score is 0.2 below the record', () => {
  async function shifted() {
    const project = await judged(setFiles(4));
    await project.run('judge record --calls 1');
    project.judge.calls.length = 0;
    project.judge.answer = ({ worth }) => worth - 0.2;
    return project;
  }

  test('makes no second pass under --confirm 1', async () => {
    expect(await (await shifted()).json('--tier 2 --confirm 1')).toMatchObject({ code: 1, tier2: { calls: 8 } });
  });

  test('leaves an edited rubric out of the pairs', async () => {
    const { root, json } = await shifted();
    appendFileSync(join(root, 'rubrics/r01.md'), 'More.');
    expect((await json('--tier 2')).tier2.shiftTests.map(({ pairs }) => pairs)).toEqual([6, 6]);
  });

  test('counts a refusal in the second pass as an error', async () => {
    const { json, judge } = await shifted();
    judge.answer = ({ worth, nth, name }) =>
      nth === 2 && name === 'r01-g1' ? { stop_reason: 'refusal' } : worth - 0.2;
    expect((await json('--tier 2')).tier2.counts).toEqual({ pass: 7, fail: 0, error: 1, skipped: 0 });
  });
});

test('a confirmed score is the median, and not the mean', async () => {
  const { json } = await judged(setFiles(), ({ worth, nth }) => (worth === 4 ? [1, 3, 3.2][nth - 1] : worth));
  expect((await json('--tier 2')).tier2.samples[0]).toMatchObject({ status: 'fail', score: 3, delta: -1 });
});

test('the sample that lies furthest out is confirmed first', async () => {
  const { run, judge } = await judged(setFiles(), ({ worth }) => (worth === 4 ? 3 : 5));
  await run('--tier 2 --concurrency 1');
  expect(judge.calls.slice(2).map(({ name }) => name)).toEqual(['r01-b1', 'r01-b1', 'r01-g1', 'r01-g1']);
});
