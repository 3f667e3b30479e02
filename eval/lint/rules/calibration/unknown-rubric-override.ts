import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

const overriding = (name: string) =>
  calibrationWith({ 'config.json': { judge_models: { overrides: { [name]: 'sonnet' } } } });

export const unknownRubricOverride: Rule = {
  id: 'unknown-rubric-override',
  severity: 'warning',
  why: 'An override in `judge_models.overrides` that names no rubric has no effect, so the rubric that was meant keeps the default model.',
  bad: overriding('note'),
  good: overriding('notes'),
  *checkProject({ configData, rubricNames }) {
    for (const override of configData?.get('judge_models').get('overrides').members() ?? []) {
      if (rubricNames.includes(override.key.normalize())) continue;
      yield {
        at: override.keyAt,
        message: `the override names ${quote(override.key)}, which is no rubric`,
        help: didYouMean(override.key, rubricNames) ?? 'remove the override, or add the rubric',
      };
    }
  },
};
