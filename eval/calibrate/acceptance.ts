// Why a judge is not accepted. Each test is of the whole set, since six samples say little of one rubric.
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { groupBy } from '../core/lists.ts';
import { plural } from '../core/text.ts';
import { labelFor, pointOf, tidy } from '../judge/scale.ts';
import { pairOf, type Result } from './agreement.ts';
import { passes, type Reading } from './reading.ts';
import { twoSidedP } from './shift-tests.ts';
import { isClearMistake, MOST_MISTAKES } from './verdict-agreement.ts';

type Measured = Result<Reading>;

/**
 * The share of the pairs of a good and a bad sample that must be in the right order. A tie counts as a half, which is
 * also what chance gives. Of three good samples, one may be misjudged.
 */
const leastOrdered = (goodSamples: number): number => (goodSamples > 3 ? 3 / 4 : 2 / 3);
/** The least rise that makes a judge clearly worse: in the share of wrong verdicts, and in error in points of five. */
const WORSE_BY = { mistakes: 0.1, error: 0.25 };

export function whyLenient(results: readonly Measured[], tolerance: number): string | undefined {
  const bad = results.map((result) => pairOf(result, tolerance)).filter(({ shouldPass }) => !shouldPass);
  const passed = bad.filter((pair) => pair.passes);
  // A good judge passes some of the samples that are labelled just below the threshold, but not most of the set.
  return passed.filter(isClearMistake).length > MOST_MISTAKES * bad.length || passed.length > bad.length / 2
    ? `it passes bad work: ${passed.length} of the ${plural(bad.length, 'sample')} labelled to fail`
    : undefined;
}

export function whyBlind(results: readonly Measured[], tolerance: number): string | undefined {
  const pairs = [...groupBy(results, ({ rubric }) => rubric)].flatMap(([rubric, own]) => {
    const [goods, bads] = ['good', 'bad'].map((kind) => own.filter(({ sample }) => sample.kind === kind));
    return (goods ?? []).flatMap((good) =>
      (bads ?? []).map((bad) => ({
        judged: (good.outcome.score - bad.outcome.score) / pointOf(rubric.scale),
        labelled: (good.sample.label - bad.sample.label) / pointOf(rubric.scale),
        isParted: passes(rubric, good.outcome) && !passes(rubric, bad.outcome),
      })),
    );
  });
  if (pairs.length === 0) return undefined;
  const ordered = mean(pairs.map(({ judged, isParted }) => (isParted ? 1 : (Math.sign(judged) + 1) / 2)));
  if (tidy(ordered) < tidy(leastOrdered(results.filter(({ sample }) => sample.kind === 'good').length)))
    return `it cannot tell good from bad: it orders ${Math.round(100 * ordered)}% of the pairs rightly, where chance gives 50%`;
  const gapOf = (by: 'judged' | 'labelled') => tidy(mean(pairs.map((pair) => pair[by])));
  return gapOf('judged') <= Math.min(tolerance, gapOf('labelled') / 2) && !pairs.every(({ isParted }) => isParted)
    ? `it cannot tell good from bad: good samples score only ${gapOf('judged').toFixed(2)} above bad ones, and their labels ${gapOf('labelled').toFixed(2)}`
    : undefined;
}

/** Whether the labels are a judge's own scores, as `--relabel` leaves them. */
export const areOwnLabels = (results: readonly Measured[]): boolean =>
  results.length > 0 &&
  results.every(({ sample, rubric, outcome }) => labelFor(outcome.score, rubric.scale) === sample.label);

/** Compares two judges on the same samples, in the same order. A rise must be large, and sure at 95% in a paired t test. */
export function whyWorse(old: readonly Measured[], now: readonly Measured[], tolerance: number): string | undefined {
  const risen = (measure: (result: Measured) => number, least: number) => {
    const [before, after] = [old.map(measure), now.map(measure)];
    const rises = after.map((value, i) => value - (before[i] ?? 0));
    if (rises.length < 2 || tidy(mean(rises)) < least) return undefined;
    const t = (mean(rises) * Math.sqrt(rises.length)) / sampleStandardDeviation(rises);
    return twoSidedP(t, rises.length - 1) / 2 < 0.05 ? { from: mean(before), to: mean(after) } : undefined;
  };
  const mistakes = risen((result) => Number(isClearMistake(pairOf(result, tolerance))), WORSE_BY.mistakes);
  if (mistakes)
    return `its clearly wrong verdicts rise from ${Math.round(mistakes.from * now.length)} to ${Math.round(mistakes.to * now.length)} of ${now.length}`;
  const errorOf = ({ sample, rubric, outcome }: Measured) =>
    Math.abs(outcome.score - sample.label) / pointOf(rubric.scale);
  // No judge is as near to another's scores as that judge is itself.
  const error = areOwnLabels(old) ? undefined : risen(errorOf, WORSE_BY.error);
  return error && `its mean error rises from ${error.from.toFixed(2)} to ${error.to.toFixed(2)}`;
}
