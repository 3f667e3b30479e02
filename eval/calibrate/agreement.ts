import { mean, sampleRankCorrelation, sampleStandardDeviation } from 'simple-statistics';
import type { Agreement, ModelSummary } from '../core/judge-reports.ts';
import type { Scored, Unscored } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import { describeScale, FIVE_POINT, pointOf, tidy } from '../judge/scale.ts';
import type { Sample } from '../loader/calibration.ts';
import { sideOf } from './band.ts';
import { verdictFiguresOf, whyKappaFails, whyRatesFail, type VerdictPair } from './verdict-agreement.ts';

/** A sample's score from a call or from the record, or why it has none. */
export interface Result extends Task {
  readonly sample: Sample;
  readonly outcome: Pick<Scored, 'status' | 'score'> | Unscored;
}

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
export function judgeRanks(samples: Samples, threshold: number): Pick<Agreement, 'status' | 'reason'> {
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

const scoreOf = ({ outcome }: Result): number | null => (outcome.status === 'scored' ? outcome.score : null);

const sampleOf = (result: Result): Agreement['samples'][number] => ({
  file: result.sample.file.path,
  expected: result.sample.label,
  score: scoreOf(result),
  ...(result.outcome.status !== 'scored' && { reason: result.outcome.reason }),
});

/** Rubrics on different scales are pooled as if all ran from 1 to 5. */
function onOneScale(results: readonly Result[]): Agreement['samples'] {
  if (new Set(results.map(({ rubric }) => describeScale(rubric.scale))).size === 1) return results.map(sampleOf);
  return results.map((result) => {
    const { scale } = result.rubric;
    const convert = (score: number) => FIVE_POINT.low + (score - scale.low) / pointOf(scale);
    const { expected, score, file } = sampleOf(result);
    return { file, expected: convert(expected), score: score === null ? null : convert(score) };
  });
}

const pairsOf = (results: readonly Result[], tolerance: number): VerdictPair[] =>
  results.flatMap(({ sample: { label }, rubric: { threshold, scale }, outcome }) =>
    outcome.status === 'scored'
      ? {
          shouldPass: label >= threshold,
          passes: outcome.score >= threshold,
          isFarOff: sideOf(outcome.score, { label, tolerance: tidy(tolerance * pointOf(scale)) }) !== 0,
        }
      : [],
  );

export function agreementOf(results: readonly Result[], threshold: number, tolerance: number): Agreement {
  const samples = results.map(sampleOf);
  const pairs = pairsOf(results, tolerance);
  const unscored = results.flatMap(({ outcome }) => (outcome.status === 'scored' ? [] : [outcome]));
  const [first] = results;
  const judge = (): Pick<Agreement, 'status' | 'reason'> => {
    const ranks = judgeRanks(samples, threshold);
    const mistakes = whyKappaFails(pairs);
    return ranks.status !== 'fail' && mistakes ? { status: 'fail', reason: mistakes } : ranks;
  };
  return {
    rubric: first?.rubric.name ?? '',
    model: first?.model ?? '',
    scale: first?.rubric.scale ?? FIVE_POINT,
    passThreshold: first?.rubric.threshold ?? 0,
    ...(unscored.find(({ status }) => status === 'error') ?? unscored[0] ?? judge()),
    ...figuresOf(samples),
    ...verdictFiguresOf(pairs),
    samples,
  };
}

/** One model over all its rubrics. */
export function summarise(
  results: readonly Result[],
  tolerance: number,
): Omit<ModelSummary, 'model' | 'tokens' | 'cost'> {
  const pairs = pairsOf(results, tolerance);
  return { ...figuresOf(onOneScale(results)), ...verdictFiguresOf(pairs), failure: whyRatesFail(pairs) };
}
