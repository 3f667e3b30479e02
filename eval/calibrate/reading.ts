import { mean, median } from 'simple-statistics';
import { lookUp } from '../core/objects.ts';
import { failuresOf, type Scored } from '../judge/outcome.ts';
import type { Rubric } from '../judge/rubric.ts';
import { tidy } from '../judge/scale.ts';
import type { RecordEntry } from '../loader/calibration-record.ts';
import type { Sample } from '../loader/calibration.ts';

/** What one or more calls make of a text: their mean score, and the median of each dimension. */
export type Reading = Pick<Scored, 'status' | 'score' | 'dimensions' | 'usage'>;

export const readEntry = ({ scores, dimensions, reasons = {}, usage }: RecordEntry, rubric: Rubric): Reading => ({
  status: 'scored',
  score: tidy(mean([...scores])),
  dimensions: rubric.dimensions.flatMap(({ id, name }) => {
    const levels = lookUp(dimensions, name);
    return levels ? { id, name, score: tidy(median([...levels])), reason: lookUp(reasons, name) ?? '' } : [];
  }),
  usage,
});

/** The level that each reply gave a dimension. */
export const levelsOf = (replies: readonly Scored[], id: string): number[] =>
  replies.flatMap(({ dimensions }) => dimensions.find((each) => each.id === id)?.score ?? []);

/** Of one reply or more. */
export const readReplies = (replies: readonly Scored[]): Reading => ({
  status: 'scored',
  score: tidy(mean(replies.map(({ score }) => score))),
  dimensions: (replies[0]?.dimensions ?? []).map((each) => ({ ...each, score: median(levelsOf(replies, each.id)) })),
});

export const passes = (rubric: Rubric, reading: Reading): boolean => failuresOf(rubric, reading).length === 0;

/** The person's verdict. A bad sample with a passing label is one that misses a floor. */
export const shouldPass = ({ threshold, dimensions }: Rubric, { kind, label }: Sample): boolean =>
  label >= threshold && (kind === 'good' || dimensions.every(({ floor }) => floor === undefined));
