import type { Agreement, CalibrationReport, ModelSummary } from '../../core/judge-reports.ts';
import { formatCount, printable } from '../../core/text.ts';
import { accountLines, columns, formatChange, formatDollars, formatScore, headingOf, statusWord } from './judge-run.ts';
import type { Style } from './style.ts';

const FIGURES = ['scored', 'Spearman', 'bias', 'mean error', 'spread'];

const figuresOf = ({ count, spearman, bias, meanError, spread }: Agreement | ModelSummary): string[] => [
  formatCount(count),
  formatScore(spearman),
  formatChange(bias),
  formatScore(meanError),
  formatScore(spread),
];

export function calibrationLines(report: CalibrationReport, style: Style): string[] {
  const { rubrics, models, overrides, mode } = report;
  const [titles, ...rows] = columns([
    ['rubric', 'model', ...FIGURES],
    ...rubrics.map((each) => [each.rubric, each.model, ...figuresOf(each), (mode === 'live' && each.reason) || '']),
  ]);
  const totals = columns([
    ['model', ...FIGURES, 'tokens', 'cost'],
    ...models.map((each) => [
      each.model,
      ...figuresOf(each),
      formatCount(each.tokens),
      each.cost === null ? 'unknown' : formatDollars(each.cost),
    ]),
  ]);
  const count = (wanted: Agreement['status']) => rubrics.filter(({ status }) => status === wanted).length;
  return [
    `${headingOf('Calibration', report, style)}, Spearman threshold ${report.threshold}`,
    `      ${titles}`,
    ...rubrics.map(({ status }, i) => `${statusWord(status, report, style)} ${rows[i]}`),
    '',
    ...totals.map((row) => `      ${row}`),
    '',
    ...(Object.keys(overrides).length > 0
      ? [
          'Add this to config.json, and calibrate again:',
          printable(`  "judge_models": ${JSON.stringify({ overrides })}`),
        ]
      : []),
    ...accountLines(report, style),
    `Calibration: ${count('pass')} passed, ${count('fail')} failed, ${count('error') + count('skipped')} with no verdict`,
  ];
}
