import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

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

test('what is no rubric or sample is passed over', async () => {
  expect(await findingsOf(calibrationWith({ 'rubrics/notes.txt': '', 'calibration/_old/good/a.md': '' }))).toEqual([]);
});

test.each([
  ['rubrics/more.md', '\0'],
  ['calibration/notes/bad/gone.md', '-> nothing.md'],
])('%s cannot be read, and has only that finding', async (path, content) => {
  const { findings } = await lintPlugin(calibrationWith({ [path]: content }));
  expect(findings.filter(({ severity }) => severity === 'critical').map(({ rule, file }) => `${rule} ${file}`)).toEqual(
    [`unreadable-file ${path}`],
  );
});

test("another program's rubrics are no calibration set", async () => {
  expect(await findingsOf({ 'rubrics/essay.md': '## Dimension 1\n\nPass or fail.\n' })).toEqual([]);
});
