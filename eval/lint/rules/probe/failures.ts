import type { Problem } from '../../rule.ts';
import { placeOfTrial, type Failure, type Trial } from './evidence.ts';

/** One problem for each trial that failed in one of these ways. One that is in doubt is no more than a warning. */
export const failuresOf = (trials: readonly Trial[], noun: string, kinds: Failure['kind'][], help: string): Problem[] =>
  trials.flatMap((trial) => {
    const { failure } = trial;
    if (!failure || !kinds.includes(failure.kind)) return [];
    const severity = failure.isCertain ? undefined : 'warning';
    return { at: placeOfTrial(trial), message: `the ${noun} ${failure.what}`, help, severity };
  });
