export const SCALE = { low: 1, high: 5 } as const;

export const isOnScale = (score: number): boolean => score >= SCALE.low && score <= SCALE.high;

/** Rounds away binary noise, by which 4.4 - 3.9 would be more than 0.5. */
export const tidy = (score: number): number => Math.round(score * 1e4) / 1e4 + 0;

/** Reads `4`, `4.5` or `4,5`. */
export const readDecimal = (text: string): number => Number(text.replace(',', '.'));
