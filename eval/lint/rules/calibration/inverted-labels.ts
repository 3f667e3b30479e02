import { topOf } from '../../../source/location.ts';
import { nameOf } from '../../../source/paths.ts';
import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

export const invertedLabels: Rule = {
  id: 'inverted-labels',
  severity: 'warning',
  why: 'A good sample labelled below a bad one is mislabelled or in the wrong folder, and blurs the test of the gap between the two.',
  bad: calibrationWith({
    'calibration/notes/good/search.score-2.0.md': 'Search now ignores accents.\n',
    'calibration/notes/bad/speed.score-3.0.md': 'It is faster.\n',
  }),
  good: calibrationWith({ 'calibration/notes/bad/speed.score-3.0.md': 'It is faster.\n' }),
  *checkProject({ calibration }) {
    for (const { samples } of calibration?.rubrics ?? []) {
      const rising = samples.toSorted((a, b) => a.label - b.label);
      const good = rising.find(({ kind }) => kind === 'good');
      const bad = rising.findLast(({ kind }) => kind === 'bad');
      if (!good || !bad || good.label >= bad.label) continue;
      // One stray label crosses many on the other side, so the finding goes to the one that crosses more.
      const crossedByGood = rising.filter(({ kind, label }) => kind === 'bad' && label > good.label).length;
      const crossedByBad = rising.filter(({ kind, label }) => kind === 'good' && label < bad.label).length;
      const [stray, other, side] = crossedByBad > crossedByGood ? [bad, good, 'above'] : [good, bad, 'below'];
      yield {
        at: topOf(stray.file.path),
        message: `this ${stray.kind} sample is labelled ${stray.label}, ${side} the ${other.kind} sample ${nameOf(other.file.path)}`,
        help: 'correct one of the labels, or move one of the samples',
      };
    }
  },
};
