import type { JudgeRun, ScoreStatus, Stop } from '../../core/judge-run.ts';
import { printable } from '../../core/text.ts';
import { describeJudge, describeSpending } from '../judge-summary.ts';
import type { Style } from './style.ts';

const STOPS: Readonly<Record<Stop['cause'], string>> = {
  unavailable: 'DRY-RUN ONLY',
  rejected: 'PLAN REJECTED',
  cap: 'STOPPED',
  provider: 'STOPPED',
  interrupted: 'STOPPED',
};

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

export const headingOf = (title: string, run: JudgeRun, { colors }: Style, models?: string[]): string =>
  `${colors.bold(title)}${run.mode === 'live' ? '' : ' (dry run)'}: ${printable(describeJudge(run, models))}`;

/** The spending, the warnings, why the run stopped, and what to do next. */
export function accountLines(run: JudgeRun, help: readonly string[], { colors }: Style): string[] {
  const { warnings, stopped } = run;
  return [
    describeSpending(run),
    ...warnings.map((warning) => `${colors.yellow('warning')}: ${printable(warning)}`),
    ...(stopped ? [`${colors.red(STOPS[stopped.cause])}: ${printable(stopped.message)}`] : []),
    ...help.map((step) => `${colors.cyan('help')}: ${printable(step)}`),
  ];
}
