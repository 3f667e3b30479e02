import type { Scale } from '../core/judge-run.ts';

/** The scale of a rubric that shows no other. The tolerance and the least changes that matter are points on it. */
export const FIVE_POINT: Scale = { low: 1, high: 5, whole: true };

export const PASS_FAIL: Scale = { low: 0, high: 1, whole: true };

export const isPassFail = ({ high, whole }: Scale): boolean => whole && high === 1;

export const isOnScale = (score: number, { low, high }: Scale): boolean => score >= low && score <= high;

export const describeScale = ({ low, high }: Pick<Scale, 'low' | 'high'>): string => `${low} to ${high}`;

/** How much of this scale is one point of five: the same share of its range. */
export const pointOf = ({ low, high }: Scale): number => (high - low) / (FIVE_POINT.high - FIVE_POINT.low);

/** A score as a share of its scale, from 0 to 1. */
export const shareOf = (score: number, { low, high }: Scale): number => tidy((score - low) / (high - low));

/** The decimals of a label. A tenth is too coarse a step on a scale such as 0 to 1. */
export const decimalsOf = (scale: Scale): number => (pointOf(scale) < 0.75 ? 2 : 1);

/** The label that stands for a score. */
export const labelFor = (score: number, scale: Scale): number =>
  Math.round(score * 10 ** decimalsOf(scale)) / 10 ** decimalsOf(scale);

/** Rounds away binary noise, by which 4.4 - 3.9 would be more than 0.5. */
export const tidy = (score: number): number => Math.round(score * 1e4) / 1e4 + 0;

/** Reads `4`, `4.5` or `4,5`. */
export const readDecimal = (text: string): number => Number(text.replace(',', '.'));
