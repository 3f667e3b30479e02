import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

export const samplesWithoutRubric: Rule = {
  id: 'samples-without-rubric',
  severity: 'warning',
  why: 'Samples are matched to a rubric by the name of their folder, so these are never judged.',
  bad: calibrationWith({ 'calibration/note/good/search.score-4.0.md': 'Search now ignores accents.\n' }),
  good: calibrationWith(),
  *checkProject({ calibration }) {
    for (const { kind, at, message, help } of calibration?.problems ?? [])
      if (kind === 'orphan') yield { at, message, help };
  },
};
