import { mean, sampleRankCorrelation, sampleStandardDeviation } from 'simple-statistics';
import { roundCost } from '../core/budget.ts';
import type { Agreement, MeasuredSample, ModelSummary } from '../core/judge-reports.ts';
import type { Judge } from '../judge/judge.ts';
import { failuresOf, type Unscored } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import { describeScale, FIVE_POINT, pointOf, tidy } from '../judge/scale.ts';
import type { Sample } from '../loader/calibration.ts';
import { sideOf } from './band.ts';
import { addUp, sizeOf } from './caps.ts';
import { passes, shouldPass, type Reading } from './reading.ts';
import { verdictFiguresOf, whyKappaFails, whyRatesFail, type VerdictPair } from './verdict-agreement.ts';

/** A sample's score from a call or from the record, or why it has none. */
export interface Result<Outcome = Reading | Unscored> extends Task {
  readonly sample: Sample;
  readonly outcome: Outcome;
}

type Samples = readonly Pick<MeasuredSample, 'expected' | 'score'>[];
type Figures = Pick<Agreement, 'count' | 'spearman' | 'bias' | 'meanError' | 'spread'>;
type Judgement = Pick<Agreement, 'status' | 'reason'>;

/** Two samples always correlate perfectly, one way or the other. */
const LEAST_SAMPLES = 3;

const varies = (values: readonly (number | null)[]): boolean => new Set(values).size > 1;
const isScored = (result: Result): result is Result<Reading> => result.outcome.status === 'scored';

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

const isInBand = ({ sample: { label }, rubric, outcome }: Result<Reading>, tolerance: number): boolean =>
  sideOf(outcome.score, { label, tolerance: tidy(tolerance * pointOf(rubric.scale)) }) === 0;

/** The verdict on the order of a rubric's samples. Near-equal labels have no order that a judge must find. */
function judgeRanks(
  results: readonly Result<Reading>[],
  spearman: number | null,
  least: number,
  tolerance: number,
): Judgement {
  const isMisplaced = (a: Result<Reading>, b: Result<Reading>) =>
    tidy(a.sample.label - b.sample.label) > tolerance * pointOf(a.rubric.scale) &&
    a.outcome.score <= b.outcome.score &&
    !(isInBand(a, tolerance) && isInBand(b, tolerance));
  const isWrong = results.some((a) => results.some((b) => isMisplaced(a, b)));
  if (!varies(results.map(({ sample }) => sample.label)))
    return { status: 'skipped', reason: 'its samples have only one label, so there is no order to find' };
  if (!varies(results.map(({ outcome }) => outcome.score)))
    return { status: isWrong ? 'fail' : 'skipped', reason: 'the judge gave every sample the same score' };
  if (spearman === null) return { status: 'skipped', reason: `a correlation needs ${LEAST_SAMPLES} samples` };
  if (spearman >= least) return { status: 'pass' };
  return isWrong
    ? { status: 'fail', reason: `the correlation is below ${least}` }
    : { status: 'pass', reason: 'only near-equal labels are out of order' };
}

export function pairOf(result: Result<Reading>, tolerance: number): VerdictPair {
  const { sample, rubric, outcome } = result;
  const pair = { shouldPass: shouldPass(rubric, sample), passes: passes(rubric, outcome) };
  // Where the label and the score both reach the threshold, only a floor can part the verdicts.
  const isByFloor = Math.min(sample.label, outcome.score) >= rubric.threshold;
  return { ...pair, isFarOff: isByFloor || !isInBand(result, tolerance) };
}

export function sampleOf(result: Result, tolerance: number): MeasuredSample {
  const { sample, rubric, outcome } = result;
  const labelled = { file: sample.file.path, expected: sample.label };
  if (outcome.status !== 'scored') return { ...labelled, score: null, reason: outcome.reason };
  const { score, dimensions } = outcome;
  const pair = pairOf({ ...result, outcome }, tolerance);
  const isRight = pair.passes === pair.shouldPass;
  if (isRight && isInBand({ ...result, outcome }, tolerance)) return { ...labelled, score };
  const disagreement = isRight ? 'out of band' : pair.passes ? 'false pass' : 'false fail';
  return { ...labelled, score, disagreement, dimensions, failures: failuresOf(rubric, outcome) };
}

/** Rubrics on different scales are pooled as if all ran from 1 to 5. */
function onOneScale(results: readonly Result<Reading>[]): Samples {
  const isMixed = new Set(results.map(({ rubric }) => describeScale(rubric.scale))).size > 1;
  return results.map(({ rubric: { scale }, sample, outcome }) => {
    const convert = (score: number) => (isMixed ? FIVE_POINT.low + (score - scale.low) / pointOf(scale) : score);
    return { expected: convert(sample.label), score: convert(outcome.score) };
  });
}

/** One model on one rubric. `least` is the correlation that passes. */
export function agreementOf(results: readonly Result[], least: number, tolerance: number): Agreement {
  const samples = results.map((result) => sampleOf(result, tolerance));
  const figures = figuresOf(samples);
  const scored = results.filter(isScored);
  const pairs = scored.map((result) => pairOf(result, tolerance));
  const unscored = results.flatMap(({ outcome }) => (outcome.status === 'scored' ? [] : [outcome]));
  const [first] = results;
  const judge = (): Judgement => {
    const ranks = judgeRanks(scored, figures.spearman, least, tolerance);
    const mistakes = whyKappaFails(pairs);
    return ranks.status !== 'fail' && mistakes ? { status: 'fail', reason: mistakes } : ranks;
  };
  return {
    rubric: first?.rubric.name ?? '',
    model: first?.model ?? '',
    scale: first?.rubric.scale ?? FIVE_POINT,
    passThreshold: first?.rubric.threshold ?? 0,
    ...(unscored.find(({ status }) => status === 'error') ?? unscored[0] ?? judge()),
    ...figures,
    ...verdictFiguresOf(pairs),
    samples,
  };
}

/** One judge over all its rubrics, with the cost of one call on each sample, whenever that was paid. */
export function summarise(results: readonly Result[], tolerance: number, judge: Judge): ModelSummary {
  const scored = results.filter(isScored);
  const pairs = scored.map((result) => pairOf(result, tolerance));
  const { tokens, cost } = addUp(
    results.map((each) => sizeOf(each, judge, isScored(each) ? each.outcome.usage : undefined)),
  );
  return {
    model: [...new Set(results.map(({ model }) => model))].join(', '),
    ...figuresOf(onOneScale(scored)),
    ...verdictFiguresOf(pairs),
    failure: whyRatesFail(pairs),
    tokens,
    cost: cost === undefined ? null : roundCost(cost),
  };
}
