import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test('a rubric that Tier 2 would refuse is found at its line', async () => {
  const rubric = '### Dimension 1: Clarity\n\n- **Pass threshold:** 80\n';
  expect(await findingsOf(calibrationWith({ 'rubrics/notes.md': rubric }))).toEqual([
    'rubrics/notes.md:3:1 critical invalid-rubric: rubric "notes" has the pass threshold "80", but scores run from 1 to 5',
  ]);
});

test('one with no samples only warns, and a README is no rubric', async () => {
  expect(
    await findingsOf(calibrationWith({ 'rubrics/draft.md': '# Draft\n', 'rubrics/README.md': '# About\n' })),
  ).toEqual([expect.stringMatching(/^rubrics\/draft.md:1:1 warning invalid-rubric: rubric "draft" has no dimensions/)]);
});

test('folders of the same names that hold something else are left alone', async () => {
  const files = {
    'rubrics/essay.md': '# Essay\n\nMark for style.\n',
    'rubrics/scan.md': Buffer.from([0, 0, 1]),
    'calibration/camera/good/lens.txt': 'f=35\n',
  };
  expect(await findingsOf(files)).toEqual([]);
});
