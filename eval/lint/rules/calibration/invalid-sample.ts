import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

export const invalidSample: Rule = {
  id: 'invalid-sample',
  severity: 'critical',
  why: 'Tier 2 refuses a sample that is empty, has a broken prompt block, or is in neither `good/` nor `bad/`.',
  bad: calibrationWith({ 'calibration/notes/search.score-4.0.md': 'Search now ignores accents.\n' }),
  good: calibrationWith({ 'calibration/notes/good/search.score-4.0.md': 'Search now ignores accents.\n' }),
  *checkProject({ calibration }) {
    for (const { kind, at, message, help } of calibration?.problems ?? [])
      if (kind === 'sample') yield { at, message, help };
  },
};
