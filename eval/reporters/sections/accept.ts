import type { AcceptReport, ComparedJudge } from '../../core/judge-reports.ts';
import { plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatDollars, formatScore } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { agreementFigures, disagreementRows, verdictFigures } from './agreement.ts';
import { outlineJudgeRun } from './judge-run.ts';
import { describeRecord, goOn, sampleRow } from './record.ts';

export const accept: SectionModule<AcceptReport> = {
  outline(report) {
    const { file, samples, accepted, refusals, judge, comparison, measured, configChanges } = report;
    const left = samples.filter(({ status }) => status === 'error' || status === 'skipped');
    const disagreements = disagreementRows(measured, ({ disagreement }) => disagreement !== 'out of band');
    const run = outlineJudgeRun(report, {
      facts: [describeRecord(report), ...configChanges],
      plots: [{ title: 'Expected against judged', points: measured }],
    });
    const judges = [
      ...(comparison ? [judgeRow(comparison.before, 'old'), judgeRow(comparison.after, 'new')] : []),
      ...(judge && judge.count !== comparison?.after.count ? [judgeRow(judge, comparison && 'whole set')] : []),
    ];
    return {
      ...run,
      title: 'Judge accept',
      summary: accepted
        ? `${plural(samples.length, 'sample')} accepted, with ${plural(disagreements.length, 'disagreement')}`
        : `nothing accepted${left.length > 0 ? `; ${plural(left.length, 'sample')} to score` : ''}`,
      problems: [
        ...(run.problems ?? []),
        ...refusals.map(
          ({ message }) =>
            ({ name: 'REFUSED', status: 'fail', rule: 'unfit-judge', note: message, at: topOf(file) }) as const,
        ),
      ],
      help: helpWith(report),
      tables: [
        { title: 'Samples', subject: 'Sample', rows: left.map(sampleRow) },
        { title: 'Disagreements', subject: 'Sample', rows: disagreements },
        { title: 'Against the labels', subject: 'Judge', rows: judges },
      ],
      rules: {
        'unfit-judge': {
          severity: 'critical',
          why: 'The judge passes bad work, cannot tell good from bad, or is clearly worse than the recorded one.',
        },
      },
    };
  },
};

function judgeRow(judge: ComparedJudge, which?: string): Row {
  const { Kappa: _, ...verdicts } = verdictFigures(judge);
  const { Spread: __, ...scores } = agreementFigures(judge);
  return {
    name: which ? `${which}: ${judge.model}` : judge.model,
    figures: { ...scores, ...verdicts, Noise: formatScore(judge.noise), Cost: formatDollars(judge.cost) },
  };
}

function helpWith({ mode, accepted, refusals, file, configChanges, calls }: AcceptReport): string[] {
  if (mode !== 'live') return [];
  if (accepted)
    return [
      `commit ${file}${configChanges.length > 0 ? ' and the config' : ''}, and check for drift with: skillgate --tier 2`,
      ...(calls === 0 ? ['these scores are from the record; --rescore asks the judge again'] : []),
    ];
  if (refusals.length === 0) return [goOn('--rescore')];
  return refusals.every(({ cause }) => cause === 'worse')
    ? ['to accept it all the same, add --force; the scores are saved, so that makes no call']
    : ["read the judge's reasons; then sharpen the rubric, correct a label, or try a stronger model with --model"];
}
