import type { Agreement, CalibrationReport, ModelSummary } from '../../core/judge-reports.ts';
import { formatCount } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatChange, formatDollars, formatScore, tally } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { helpWithCap, outlineJudgeRun } from './judge-run.ts';

export const calibration: SectionModule<CalibrationReport> = {
  outline(report) {
    const { rubrics, models, overrides, threshold, mode } = report;
    // A dry run has no figures, and shows how much there is to score.
    const live = mode === 'live';
    const modelRows = models.map((each) => ({
      name: each.model,
      figures: {
        ...(live && agreementFigures(each)),
        Tokens: formatCount(each.tokens),
        Cost: formatDollars(each.cost),
      },
    }));
    const override = `add to judge_models.overrides in config.json, and calibrate again: ${JSON.stringify(overrides)}`;
    return {
      ...outlineJudgeRun(report, {
        facts: [`A rubric needs a Spearman correlation of ${threshold} or more`],
        models: models.map(({ model }) => model),
        plots: models.map(({ model }) => ({
          title: `Expected against judged: ${model}`,
          points: rubrics.flatMap((each) => (each.model === model ? each.samples : [])),
        })),
      }),
      title: 'Judge calibration',
      summary: tally(rubrics),
      help: [...(Object.keys(overrides).length > 0 ? [override] : []), ...helpWithCap(report)],
      tables: [
        { title: 'Rubrics', subject: 'Rubric', rows: rubrics.map((each) => rubricRow(each, live)) },
        { title: 'Models', subject: 'Model', rows: modelRows },
      ],
      rules: {
        'judge-disagreement': { severity: 'critical', why: 'The judge does not rank the samples as their labels do.' },
      },
    };
  },
};

const agreementFigures = ({ count, spearman, bias, meanError, spread }: Agreement | ModelSummary) => ({
  Samples: formatCount(count),
  Spearman: formatScore(spearman),
  Bias: formatChange(bias),
  'Mean error': formatScore(meanError),
  Spread: formatScore(spread),
});

const rubricRow = (each: Agreement, live: boolean): Row => ({
  name: `${each.rubric} (${each.model})`,
  status: each.status,
  rule: 'judge-disagreement',
  at: each.samples[0] && topOf(each.samples[0].file),
  figures: live ? agreementFigures(each) : { Samples: formatCount(each.samples.length) },
  note: each.reason,
  details: each.samples.map(
    ({ file, expected, score, reason }) =>
      `${file}: expected ${formatScore(expected)}, ${score === null ? `not scored (${reason ?? 'skipped'})` : `judged ${formatScore(score)}`}`,
  ),
});
