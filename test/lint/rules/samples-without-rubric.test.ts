import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test('a folder of samples with no rubric is reported once', async () => {
  const files = { 'calibration/plans/good/a.score-4.md': 'One.\n', 'calibration/plans/good/b.score-4.md': 'Two.\n' };
  expect(await findingsOf(calibrationWith(files))).toEqual([
    'calibration/plans/good/a.score-4.md:1:1 warning samples-without-rubric: the samples in calibration/plans have no rubric',
  ]);
});

test('a file beside the folders is no sample', async () => {
  expect(await findingsOf(calibrationWith({ 'calibration/notes.txt': 'To do.\n' }))).toEqual([]);
});

test('samples count with no folder of rubrics at all', async () => {
  expect(await severitiesOf({ 'calibration/notes/good/a.score-4.md': 'Fixes.\n' })).toEqual([
    expect.stringContaining('samples-without-rubric'),
  ]);
});
