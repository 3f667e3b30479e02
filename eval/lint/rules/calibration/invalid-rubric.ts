import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

export const invalidRubric: Rule = {
  id: 'invalid-rubric',
  severity: 'critical',
  why: 'Tier 2 refuses a rubric that has no dimensions, or whose scale, weights or floors it cannot read. One with no samples gets a WARNING.',
  bad: calibrationWith({ 'rubrics/notes.md': '# Notes\n\nGood notes are clear.\n' }),
  good: calibrationWith(),
  *checkProject({ calibration }) {
    for (const { kind, rubric, at, message, help } of calibration?.problems ?? []) {
      if (kind !== 'rubric') continue;
      const used = calibration?.rubrics.some(({ name, samples }) => name === rubric && samples.length > 0);
      yield { at, message, help, severity: used ? 'critical' : 'warning' };
    }
  },
};
