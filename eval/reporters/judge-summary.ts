// What every format says of a judge's run.
import type { CalibrationReport, RecordedSample, RecordReport } from '../core/judge-reports.ts';
import type { DimensionScore, JudgeRun } from '../core/judge-run.ts';
import { formatCount, plural } from '../core/text.ts';
import { formatDollars, formatScore } from './figures.ts';

export function describeJudge({ provider, model, answeredBy }: JudgeRun, models = [model]): string {
  const others = answeredBy.some((each) => !models.includes(each)) ? ` (answered by ${answeredBy.join(', ')})` : '';
  return `${models.join(', ')}${others} via ${provider}`;
}

export function describeSpending({ mode, calls, tokens, cost }: JudgeRun): string {
  const caps = `soft cap ${formatCount(tokens.soft)}, hard cap ${formatCount(tokens.hard)}`;
  const price = cost ? `about ${formatDollars(mode === 'live' ? cost.used : cost.estimated)}` : 'price unknown';
  return mode === 'live'
    ? `Used ${plural(tokens.used, 'token')} in ${plural(calls, 'call')}, ${price} (${caps})`
    : `Estimated ${plural(tokens.estimated, 'token')}, ${price} (${caps}); no request was made`;
}

/** With `move`, the means of the record and of this run stand in place of one call's score. */
export function describeDimension(
  { id, name, score, reason }: DimensionScore,
  move?: { readonly recorded: number; readonly score: number },
): string {
  const figure = move ? `${formatScore(move.recorded)} → ${formatScore(move.score)}` : score;
  return `${id} ${name} ${figure}${reason && `: ${reason}`}`;
}

export const helpWithCap = ({ stopped }: JudgeRun): string[] =>
  stopped?.cause === 'cap' ? ['to finish, raise --tokens-hard or tiers.tier_2_smoke.tokens_hard'] : [];

const countOf = (samples: readonly RecordedSample[], ...wanted: RecordedSample['status'][]): number =>
  samples.filter(({ status }) => wanted.includes(status)).length;

export const summarizeRecord = ({ samples }: RecordReport): string =>
  `${formatCount(countOf(samples, 'recorded'))} recorded, ${formatCount(countOf(samples, 'current'))} up to date, ${formatCount(countOf(samples, 'error', 'skipped'))} left`;

export function helpWithRecord({ mode, samples, file }: RecordReport): string[] {
  if (mode !== 'live') return [];
  if (countOf(samples, 'error', 'skipped') > 0)
    return ['for the rest, run the same command again, leaving out any --force'];
  return countOf(samples, 'recorded') > 0 ? [`commit ${file}`] : [];
}

export const helpWithCalibration = (report: CalibrationReport): string[] => [
  ...(Object.keys(report.overrides).length > 0
    ? [`add to judge_models.overrides in config.json, and calibrate again: ${JSON.stringify(report.overrides)}`]
    : []),
  ...helpWithCap(report),
];
