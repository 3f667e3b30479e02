import type { Agreement, CalibrationReport, ModelSummary, Rate } from '../../core/judge-reports.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatChange, formatDollars, formatScore, NO_FIGURE, tally } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { helpWithCap, outlineJudgeRun } from './judge-run.ts';

export const calibration: SectionModule<CalibrationReport> = {
  outline(report) {
    const { rubrics, models, overrides, threshold, leastKappa, fromRecord, mode } = report;
    // A dry run has no figures, and shows how much there is to score.
    const live = mode === 'live';
    const modelRows = models.map((each) => ({
      name: each.model,
      ...(each.failure && ({ status: 'fail', rule: 'judge-disagreement', note: each.failure } as const)),
      figures: {
        ...(live && agreementFigures(each)),
        Tokens: formatCount(each.tokens),
        Cost: formatDollars(each.cost),
      },
    }));
    const override = `add to judge_models.overrides in config.json, and calibrate again: ${JSON.stringify(overrides)}`;
    return {
      ...outlineJudgeRun(report, {
        facts: [
          `A rubric needs a Spearman correlation of ${threshold} or more, and a kappa of ${leastKappa} or more`,
          ...(fromRecord > 0 ? [`The record gives ${plural(fromRecord, 'score')}; --force asks the judge again`] : []),
        ],
        models: models.map(({ model }) => model),
        plots: models.map(({ model }) => ({
          title: `Expected against judged: ${model}`,
          points: rubrics.flatMap((each) =>
            each.model === model ? each.samples.map((sample) => ({ ...sample, scale: each.scale })) : [],
          ),
        })),
      }),
      title: 'Judge calibration',
      summary:
        tally(rubrics) + (models.some(({ failure }) => failure) ? '; too many wrong verdicts over the whole set' : ''),
      help: [...(Object.keys(overrides).length > 0 ? [override] : []), ...helpWithCap(report)],
      tables: [
        { title: 'Rubrics', subject: 'Rubric', rows: rubrics.map((each) => rubricRow(each, live)) },
        {
          title: 'Verdicts, with 95% intervals',
          subject: 'Judge',
          rows: live ? [...rubrics, ...models].map(verdictRow) : [],
        },
        { title: 'Models', subject: 'Model', rows: modelRows },
      ],
      rules: {
        'judge-disagreement': {
          severity: 'critical',
          why: 'The judge does not rank, pass and fail the samples as their labels do.',
        },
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

const percent = (share: number): number => Math.round(share * 100);

const formatRate = (rate: Rate | null): string =>
  rate ? `${rate.count} of ${rate.of} (${percent(rate.low)}–${percent(rate.high)}%)` : NO_FIGURE;

const verdictRow = ({ model, falsePasses, falseFails, kappa, ...rest }: Agreement | ModelSummary): Row => ({
  name: `${'rubric' in rest ? rest.rubric : 'all rubrics'} (${model})`,
  figures: {
    Threshold: formatScore('rubric' in rest ? rest.passThreshold : null),
    'False passes': formatRate(falsePasses),
    'False fails': formatRate(falseFails),
    Kappa: kappa ? `${formatScore(kappa.value)} (${formatScore(kappa.low)} to ${formatScore(kappa.high)})` : NO_FIGURE,
  },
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
