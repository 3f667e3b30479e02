import type { Agreement, CalibrationReport, ModelSummary } from '../../core/judge-reports.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatDollars, formatScore, tally } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { agreementFigures, disagreementRows, verdictFigures } from './agreement.ts';
import { helpWithCap, outlineJudgeRun } from './judge-run.ts';

const NO_REASONS = "an older record holds none of the judge's reasons; to see them, add --force";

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
    const measured = rubrics.flatMap(({ model, samples }) =>
      samples.map((each) => (models.length > 1 ? { ...each, model } : each)),
    );
    const lacksReasons =
      fromRecord > 0 && measured.some(({ dimensions }) => dimensions?.every(({ reason }) => !reason));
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
      help: [
        ...(Object.keys(overrides).length > 0 ? [override] : []),
        ...(lacksReasons ? [NO_REASONS] : []),
        ...helpWithCap(report),
      ],
      tables: [
        { title: 'Disagreements', subject: 'Sample', rows: disagreementRows(measured) },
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

const verdictRow = (each: Agreement | ModelSummary): Row => ({
  name: `${'rubric' in each ? each.rubric : 'all rubrics'} (${each.model})`,
  figures: { Threshold: formatScore('rubric' in each ? each.passThreshold : null), ...verdictFigures(each) },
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
