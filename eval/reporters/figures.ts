import type { ScoreStatus } from '../core/judge-run.ts';
import { formatCount } from '../core/text.ts';

/** One decimal as labels have it, or two where the score needs them. */
export const formatScore = (score: number | null): string =>
  score === null ? '-' : score.toFixed(2).replace(/0$/, '');

export const formatChange = (change: number | null): string =>
  change === null ? '-' : `${change <= -0.005 ? '-' : '+'}${formatScore(Math.abs(change))}`;

export const formatDollars = (amount: number): string => `$${amount.toFixed(amount < 1 ? 4 : 2)}`;

export const formatTally = ({ pass, fail, error, skipped }: Readonly<Record<ScoreStatus, number>>): string =>
  `${formatCount(pass)} passed, ${formatCount(fail)} failed, ${formatCount(error)} errored, ${formatCount(skipped)} skipped`;
