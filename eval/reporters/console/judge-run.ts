import type { JudgeRun, ScoreStatus, Stop } from '../../core/judge-run.ts';
import { formatCount, plural, printable } from '../../core/text.ts';
import type { Style } from './style.ts';

const STOPS: Readonly<Record<Stop['cause'], string>> = {
  unavailable: 'DRY-RUN ONLY',
  rejected: 'PLAN REJECTED',
  cap: 'STOPPED',
  provider: 'STOPPED',
  interrupted: 'STOPPED',
};

/** One decimal as labels have it, or two where the score needs them. */
export const formatScore = (score: number | null): string =>
  score === null ? '-' : score.toFixed(2).replace(/0$/, '');

export const formatChange = (change: number | null): string =>
  change === null ? '-' : `${change <= -0.005 ? '-' : '+'}${formatScore(Math.abs(change))}`;

export const formatDollars = (amount: number): string => `$${amount.toFixed(amount < 1 ? 4 : 2)}`;

/** Five characters wide. In a dry run, what is skipped is the plan. */
export function statusWord(status: ScoreStatus, { mode }: JudgeRun, { colors }: Style): string {
  const words = {
    pass: colors.green('PASS '),
    fail: colors.red('FAIL '),
    error: colors.yellow('ERROR'),
    skipped: mode === 'live' ? colors.yellow('SKIP ') : colors.dim('PLAN '),
  };
  return words[status];
}

export const headingOf = (
  title: string,
  { provider, model, answeredBy, mode }: JudgeRun,
  { colors }: Style,
): string => {
  const others = answeredBy.some((each) => each !== model) ? ` (answered by ${answeredBy.join(', ')})` : '';
  return `${colors.bold(title)}${mode === 'live' ? '' : ' (dry run)'}: ${printable(`${model}${others} via ${provider}`)}`;
};

/** The spending, the warnings, and why the run stopped. */
export function accountLines({ mode, calls, tokens, cost, warnings, stopped }: JudgeRun, { colors }: Style): string[] {
  const caps = `soft cap ${formatCount(tokens.soft)}, hard cap ${formatCount(tokens.hard)}`;
  const price = cost ? `about ${formatDollars(mode === 'live' ? cost.used : cost.estimated)}` : 'price unknown';
  return [
    mode === 'live'
      ? `Used ${plural(tokens.used, 'token')} in ${plural(calls, 'call')}, ${price} (${caps})`
      : `Estimated ${plural(tokens.estimated, 'token')}, ${price} (${caps}); no request was made`,
    ...warnings.map((warning) => `${colors.yellow('warning')}: ${printable(warning)}`),
    ...(stopped ? [`${colors.red(STOPS[stopped.cause])}: ${printable(stopped.message)}`] : []),
  ];
}

/** Pads each column but the last to its widest cell. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const shown = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of shown) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  return shown.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
