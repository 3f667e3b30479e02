import { wilsonInterval } from '../core/interval.ts';
import type { Estimate, VerdictFigures } from '../core/judge-reports.ts';
import { tidy } from '../judge/scale.ts';

/** One scored sample, on either side of its rubric's pass threshold. */
export interface VerdictPair {
  readonly shouldPass: boolean;
  readonly passes: boolean;
  /** Whether a wrong verdict is no near miss. A label on the threshold is missed by a good judge half of the time. */
  readonly isFarOff: boolean;
}

/** Where "substantial agreement" starts on the scale of Landis and Koch. */
export const LEAST_KAPPA = 0.6;
export const MOST_MISTAKES = 0.1;

const isMistake = ({ shouldPass, passes }: VerdictPair): boolean => shouldPass !== passes;
export const isClearMistake = (pair: VerdictPair): boolean => isMistake(pair) && pair.isFarOff;
const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** The share of pairs that meet a test, with its 95% interval. */
function rateOf(pairs: readonly VerdictPair[], test: (pair: VerdictPair) => boolean): VerdictFigures['falsePasses'] {
  const [count, of] = [pairs.filter(test).length, pairs.length];
  if (of === 0) return null;
  const [low, high] = wilsonInterval(count, of);
  return { count, of, value: tidy(count / of), low, high };
}

/** Cohen's kappa. Its interval is that of the share of agreements, since the usual one has no width at a kappa of 1. */
function kappaOf(pairs: readonly VerdictPair[]): Estimate | null {
  const agreed = rateOf(pairs, (pair) => !isMistake(pair));
  const labelled = pairs.filter(({ shouldPass }) => shouldPass).length / pairs.length;
  const judged = pairs.filter(({ passes }) => passes).length / pairs.length;
  if (!agreed || labelled === 0 || labelled === 1) return null;
  const chance = labelled * judged + (1 - labelled) * (1 - judged);
  const kappa = (share: number) => tidy(Math.max(-1, (share - chance) / (1 - chance)));
  return { value: kappa(agreed.count / agreed.of), low: kappa(agreed.low), high: kappa(agreed.high) };
}

const sidesOf = (pairs: readonly VerdictPair[]) => ({
  failing: pairs.filter(({ shouldPass }) => !shouldPass),
  passing: pairs.filter(({ shouldPass }) => shouldPass),
});

export function verdictFiguresOf(pairs: readonly VerdictPair[]): VerdictFigures {
  const { failing, passing } = sidesOf(pairs);
  return { falsePasses: rateOf(failing, isMistake), falseFails: rateOf(passing, isMistake), kappa: kappaOf(pairs) };
}

/** Why a judge's verdicts on one rubric cannot be trusted, if they cannot. */
export function whyKappaFails(pairs: readonly VerdictPair[]): string | undefined {
  const { falsePasses, falseFails, kappa } = verdictFiguresOf(pairs);
  // Labels that all lie on one side have no kappa.
  const agreement = kappa?.value ?? 1 - pairs.filter(isMistake).length / pairs.length;
  if (agreement >= LEAST_KAPPA || !pairs.some(isClearMistake)) return undefined;
  return [
    falsePasses?.count && `it passed ${falsePasses.count} of the ${falsePasses.of} labelled to fail`,
    falseFails?.count && `it failed ${falseFails.count} of the ${falseFails.of} labelled to pass`,
  ]
    .filter(Boolean)
    .join(', and ');
}

/** One mistake on each rubric is too little to fail any of them, but over a whole set it is beyond doubt. */
export function whyRatesFail(pairs: readonly VerdictPair[]): string | undefined {
  const { failing, passing } = sidesOf(pairs);
  for (const [name, side] of Object.entries({ passes: failing, fails: passing })) {
    const rate = rateOf(side, isClearMistake);
    if (rate && rate.low > MOST_MISTAKES)
      return `false ${name} outside the band are ${percent(rate.low)} to ${percent(rate.high)}; the limit is ${percent(MOST_MISTAKES)}`;
  }
  return undefined;
}
