import type { DimensionScore, JudgeRun } from '../../core/judge-run.ts';
import { formatCount, plural } from '../../core/text.ts';
import { dollars, figure } from './figures.ts';
import type { Section } from './section.ts';

/** The parts of a section that every run of a judge shares. */
export function outlineJudgeRun(run: JudgeRun): Pick<Section, 'outcome' | 'facts' | 'problems'> {
  const { tokens, cost, stopped } = run;
  const live = run.mode === 'live';
  const others = run.answeredBy.filter((model) => model !== run.model);
  const spent = live
    ? `${plural(run.calls, 'call')} used ${plural(tokens.used, 'token')}`
    : `No request was made. The estimate is ${plural(tokens.estimated, 'token')}`;
  const price = cost ? ` (${dollars(live ? cost.used : cost.estimated)})` : '';
  return {
    outcome: !live && run.verdict === 'pass' ? 'dry-run' : run.verdict,
    facts: [
      `Judge: ${run.model} through ${run.provider}${others.length > 0 ? `, answered by ${run.answeredBy.join(', ')}` : ''}`,
      `${spent}${price}; the soft cap is ${formatCount(tokens.soft)} and the hard cap ${formatCount(tokens.hard)}`,
      ...run.warnings.map((warning) => `Warning: ${warning}`),
    ],
    problems: stopped
      ? [{ name: 'The run', status: run.verdict === 'pass' ? 'skipped' : 'error', note: stopped.message }]
      : [],
  };
}

export const reasonOf = ({ id, name, score, reason }: DimensionScore, recorded?: number): string =>
  `${id} ${name} ${recorded === undefined ? '' : `${figure(recorded)} → `}${figure(score)}: ${reason}`;
