import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf } from '../../support/lint.ts';

const lint = (name) => findingsOf(calibrationWith({ [`calibration/notes/good/${name}`]: 'Search ignores accents.\n' }));

test.each([
  ['a.md', 'the file name has no readable label'],
  ['a.score-high.md', 'the file name has no readable label'],
  ['a.score-4-5.md', 'the file name has no readable label'],
  ['a.score-4.5.1.md', 'the file name has no readable label'],
  ['a.score-45.md', 'the label "45" is off the scale of 1 to 5'],
  ['a.score-0.5.md', 'the label "0.5" is off the scale of 1 to 5'],
  ['a.score--4.md', 'the label "-4" is off the scale of 1 to 5'],
])('%s is refused', async (name, message) => {
  expect(await lint(name)).toEqual([`calibration/notes/good/${name}:1:1 critical invalid-sample-label: ${message}`]);
});

test.each([
  'score-4.md',
  'a.score-4,5.md',
  'café 2.Score-4.25.MD',
  'a_score_4.txt',
  'README.md',
  '.DS_Store',
  'a.score-4.md~',
])('%s is read, or is no sample', async (name) => expect(await lint(name)).toEqual([]));
