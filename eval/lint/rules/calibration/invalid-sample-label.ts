import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

export const invalidSampleLabel: Rule = {
  id: 'invalid-sample-label',
  severity: 'critical',
  why: "Tier 2 refuses a sample whose file name has no score on its rubric's scale, since there is nothing to hold the judge to.",
  bad: calibrationWith({ 'calibration/notes/good/search.score-45.md': 'Search now ignores accents.\n' }),
  good: calibrationWith({ 'calibration/notes/good/search.score-4,5.md': 'Search now ignores accents.\n' }),
  *checkProject({ calibration }) {
    for (const { kind, at, message, help } of calibration?.problems ?? [])
      if (kind === 'label') yield { at, message, help };
  },
};
