import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test('an empty sample, and one outside good/ and bad/', async () => {
  const files = { 'calibration/notes/bad/a.score-2.md': ' \n', 'calibration/notes/fair/b.score-3.md': 'Fixes.\n' };
  expect(await findingsOf(calibrationWith(files))).toEqual([
    'calibration/notes/bad/a.score-2.md:1:1 critical invalid-sample: the sample is empty',
    'calibration/notes/fair/b.score-3.md:1:1 critical invalid-sample: the sample is in neither good/ nor bad/',
  ]);
});

test('a sample in a subfolder is read, and drafts are passed over', async () => {
  const files = { 'calibration/notes/bad/old/a.score-2.md': 'Fixes.\n', 'calibration/notes/_drafts/b.md': '' };
  expect(await findingsOf(calibrationWith(files))).toEqual([]);
});
