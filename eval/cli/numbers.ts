import { InvalidArgumentError } from 'commander';

/** Parses a flag's value as a whole number of at least `least`. */
export const wholeNumber =
  (least: number) =>
  (text: string): number => {
    const value = /^[-+]?\d+$/.test(text) ? Number(text) : NaN;
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number${Number.isFinite(least) ? ` of ${least} or more` : ''}.`);
  };
