import { groupBy } from '../../../core/lists.ts';
import { topOf } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

/** Texts that differ only in white space share their first words, which are far cheaper to compare. */
const opening = (text: string): string => /\S+(?:\s+\S+){0,5}/.exec(text)?.[0].replace(/\s+/g, ' ') ?? '';

export const duplicateSample: Rule = {
  id: 'duplicate-sample',
  severity: 'warning',
  why: 'Two samples of one rubric with the same text cost two calls and count twice, and under two labels one of them must be wrong.',
  bad: calibrationWith({ 'calibration/notes/bad/copy.score-2.0.md': 'Various fixes.\n' }),
  good: calibrationWith({ 'calibration/notes/bad/speed.score-2.0.md': 'Various speed-ups.\n' }),
  *checkProject({ calibration }) {
    for (const { samples } of calibration?.rubrics ?? []) {
      const alike = [...groupBy(samples, ({ file }) => opening(file.text)).values()].filter(({ length }) => length > 1);
      for (const [first, ...copies] of groupBy(alike.flat(), ({ file }) =>
        file.text.replace(/\s+/g, ' ').trim(),
      ).values()) {
        for (const { file } of copies)
          yield {
            at: topOf(file.path),
            message: `the sample has the same text as ${first?.file.path}`,
            help: 'remove one of them',
          };
      }
    }
  },
};
