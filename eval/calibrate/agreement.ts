import { mean, sampleRankCorrelation, sampleStandardDeviation } from 'simple-statistics';
import type { Agreement } from '../core/judge-reports.ts';
import { tidy } from '../judge/scale.ts';

type Samples = Agreement['samples'];
type Figures = Pick<Agreement, 'count' | 'spearman' | 'bias' | 'meanError' | 'spread'>;

/** Two samples always correlate perfectly, one way or the other. */
const LEAST_SAMPLES = 3;

const varies = (values: readonly (number | null)[]): boolean => new Set(values).size > 1;

export function figuresOf(samples: Samples): Figures {
  const scored = samples.flatMap(({ expected, score }) => (score === null ? [] : [{ expected, score }]));
  const labels = scored.map(({ expected }) => expected);
  const scores = scored.map(({ score }) => score);
  const errors = scored.map(({ expected, score }) => score - expected);
  const count = scored.length;
  const ranked = count >= LEAST_SAMPLES && varies(labels) && varies(scores);
  return {
    count,
    spearman: ranked ? tidy(sampleRankCorrelation(labels, scores)) : null,
    bias: count > 0 ? tidy(mean(errors)) : null,
    meanError: count > 0 ? tidy(mean(errors.map(Math.abs))) : null,
    spread: count > 1 ? tidy(sampleStandardDeviation(errors)) : null,
  };
}

/** The verdict on a rubric whose samples were all scored. */
export function judgeAgreement(samples: Samples, threshold: number): Pick<Agreement, 'status' | 'reason'> {
  const { spearman } = figuresOf(samples);
  if (!varies(samples.map(({ expected }) => expected)))
    return { status: 'skipped', reason: 'its samples have only one label, so there is no order to find' };
  if (!varies(samples.map(({ score }) => score)))
    return { status: 'fail', reason: 'the judge gave every sample the same score' };
  if (spearman === null) return { status: 'skipped', reason: `a correlation needs ${LEAST_SAMPLES} samples` };
  return spearman >= threshold
    ? { status: 'pass' }
    : { status: 'fail', reason: `the correlation is below ${threshold}` };
}
