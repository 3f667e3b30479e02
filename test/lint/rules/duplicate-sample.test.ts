import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test('line ends and spaces do not hide a copy', async () => {
  expect(
    await findingsOf(calibrationWith({ 'calibration/notes/good/copy.score-4.md': '\uFEFFVarious\r\n fixes.' })),
  ).toEqual([
    'calibration/notes/good/copy.score-4.md:1:1 warning duplicate-sample: the sample has the same text as calibration/notes/bad/vague.score-1.0.md',
  ]);
});

test('a shared opening, or the same text under another rubric, is no copy', async () => {
  const files = calibrationWith({
    'calibration/notes/good/more.score-4.md': 'Exports now keep their column order. Imports too.\n',
  });
  const other = Object.entries(files).map(([path, text]) => [path.replace('notes', 'plans'), text]);
  expect(await findingsOf({ ...files, ...Object.fromEntries(other) })).toEqual([]);
});
