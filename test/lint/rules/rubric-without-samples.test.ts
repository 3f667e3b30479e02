import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf } from '../../support/lint.ts';

const rubric = { 'rubrics/plans.md': calibrationWith()['rubrics/notes.md'] };

test.each([
  [{}, 'no samples'],
  [{ 'calibration/plans/good/a.score-4.md': 'One.\n' }, 'no bad samples'],
])('%j leaves the rubric with %s', async (files, lack) => {
  expect(await findingsOf({ ...rubric, ...files })).toEqual([
    `rubrics/plans.md:1:1 warning rubric-without-samples: rubric "plans" has ${lack}`,
  ]);
});

test('a sample with a bad label is not reported twice', async () => {
  expect(await findingsOf({ ...rubric, 'calibration/plans/good/a.md': 'One.\n' })).toEqual([
    expect.stringContaining('invalid-sample-label'),
  ]);
});
