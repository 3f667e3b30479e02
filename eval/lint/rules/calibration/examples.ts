import type { Example } from '../../rule.ts';

export const RUBRIC = '### Dimension 1: Clarity\n\n- **Level 1:** Unclear.\n- **Level 5:** Clear at once.\n';

/** A rubric named `notes` with one good and one bad sample, and these files too. */
export const calibrationWith = (files: Example = {}): Example => ({
  'rubrics/notes.md': RUBRIC,
  'calibration/notes/good/export.score-5.0.md': 'Exports now keep their column order.\n',
  'calibration/notes/bad/vague.score-1.0.md': 'Various fixes.\n',
  ...files,
});
