import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf } from '../../support/lint.ts';

const lint = (overrides) => findingsOf(calibrationWith({ 'config.json': { judge_models: { overrides } } }));

test('an override for no rubric is found at its key', async () => {
  expect(await lint({ notes: 'sonnet', constructor: 'sonnet' })).toEqual([
    'config.json:5:7 warning unknown-rubric-override: the override names "constructor", which is no rubric',
  ]);
});

test('a rubric that ships with skillgate may be overridden', async () => {
  expect(await lint({ 'commit-message': 'sonnet' })).toEqual([]);
});
