import type { JudgeRun } from '../../core/judge-run.ts';
import { describeJudge, describeSpending } from '../judge-summary.ts';
import type { Section } from './section.ts';

/** The parts of a section that every run of a judge shares. */
export function outlineJudgeRun(
  run: JudgeRun,
  { facts = [], help, models }: { facts?: string[]; help: string[]; models?: string[] },
): Pick<Section, 'outcome' | 'facts' | 'problems'> {
  const { mode, verdict, stopped } = run;
  return {
    outcome: mode !== 'live' && verdict === 'pass' ? 'dry-run' : verdict,
    facts: [
      `Judge: ${describeJudge(run, models)}`,
      describeSpending(run),
      ...facts,
      ...run.warnings.map((warning) => `Warning: ${warning}`),
      ...help.map((step) => `Help: ${step}`),
    ],
    problems: stopped ? [{ name: 'The run', status: 'error', note: stopped.message }] : [],
  };
}
