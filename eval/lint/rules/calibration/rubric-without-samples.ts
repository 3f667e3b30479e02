import { quote } from '../../../core/text.ts';
import { topOf } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { calibrationWith, RUBRIC } from './examples.ts';

export const rubricWithoutSamples: Rule = {
  id: 'rubric-without-samples',
  severity: 'warning',
  why: 'Tier 2 cannot see the judge drift on a rubric that has no samples, nor see it confuse good with bad on one that has only one kind.',
  bad: calibrationWith({ 'rubrics/plans.md': RUBRIC }),
  good: calibrationWith(),
  *checkProject({ calibration }) {
    if (!calibration) return;
    const troubled = new Set(calibration.problems.map(({ rubric }) => rubric));
    for (const { name, path, samples } of calibration.rubrics) {
      const lacking = ['good', 'bad'].filter((side) => !samples.some(({ kind }) => kind === side));
      // The missing samples may be the very files that another finding names.
      if (lacking.length === 0 || troubled.has(name)) continue;
      yield {
        at: topOf(path),
        message: `rubric ${quote(name)} has no ${lacking.length === 1 ? `${lacking[0]} ` : ''}samples`,
        help: `add files named like "scenario.score-4.5.md" to ${lacking.map((side) => `${calibration.samplesFolder}/${name}/${side}/`).join(' and ')}`,
      };
    }
  },
};
