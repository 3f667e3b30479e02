// What the sections of a judge's run share.
import type { DimensionScore, JudgeRun, Scale, Stop, Temperature } from '../../core/judge-run.ts';
import { formatCount, plural } from '../../core/text.ts';
import { formatDollars, formatScore } from '../figures.ts';
import type { Charts, Section } from '../section.ts';

const STOPS: Readonly<Record<Stop['cause'], string>> = {
  unavailable: 'DRY-RUN ONLY',
  rejected: 'PLAN REJECTED',
  cap: 'STOPPED',
  provider: 'STOPPED',
  interrupted: 'STOPPED',
};

export function outlineJudgeRun(
  run: JudgeRun,
  { facts = [], models, ...charts }: { facts?: string[]; models?: string[] } & Omit<Charts, 'tokens'> = {},
): Pick<Section, 'outcome' | 'facts' | 'warnings' | 'problems' | 'charts'> {
  const { mode, verdict, stopped, warnings, tokens } = run;
  const planned = mode !== 'live';
  return {
    outcome: planned && verdict === 'pass' ? 'dry-run' : verdict,
    facts: [`Judge: ${describeJudge(run, models)}`, describeSpending(run), ...facts],
    warnings,
    problems: stopped ? [{ name: STOPS[stopped.cause], status: 'error', note: stopped.message }] : [],
    charts: { ...charts, tokens: { ...tokens, planned, count: planned ? tokens.estimated : tokens.used } },
  };
}

function describeJudge({ provider, model, answeredBy, temperatures = [] }: JudgeRun, models = [model]): string {
  const others = answeredBy.some((each) => !models.includes(each)) ? ` (answered by ${answeredBy.join(', ')})` : '';
  const sampled = temperatures.length > 0 ? ` at ${listTemperatures(temperatures)}` : '';
  return `${models.join(', ')}${others} via ${provider}${sampled}`;
}

export const listTemperatures = (temperatures: readonly Temperature[]): string =>
  temperatures
    .map((each) => (each === 'default' ? "the server's own temperature" : `temperature ${each}`))
    .join(' and ');

function describeSpending({ mode, calls, tokens, cost }: JudgeRun): string {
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

export const isFivePoint = ({ low, high }: Scale): boolean => low === 1 && high === 5;
