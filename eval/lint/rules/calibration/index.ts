import type { Rule } from '../../rule.ts';
import { duplicateSample } from './duplicate-sample.ts';
import { invalidRubric } from './invalid-rubric.ts';
import { invalidSampleLabel } from './invalid-sample-label.ts';
import { invalidSample } from './invalid-sample.ts';
import { invertedLabels } from './inverted-labels.ts';
import { leakedSampleScore } from './leaked-sample-score.ts';
import { rubricWithoutSamples } from './rubric-without-samples.ts';
import { samplesWithoutRubric } from './samples-without-rubric.ts';
import { unknownRubricOverride } from './unknown-rubric-override.ts';

export const calibrationRules: readonly Rule[] = [
  duplicateSample,
  invalidRubric,
  invalidSample,
  invalidSampleLabel,
  invertedLabels,
  leakedSampleScore,
  rubricWithoutSamples,
  samplesWithoutRubric,
  unknownRubricOverride,
];
