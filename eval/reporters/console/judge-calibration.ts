import type { Agreement, CalibrationReport, ModelSummary } from '../../core/judge-reports.ts';
import { formatCount } from '../../core/text.ts';
import { formatChange, formatDollars, formatScore } from '../figures.ts';
import { helpWithCalibration } from '../judge-summary.ts';
import { columns } from './columns.ts';
import { accountLines, headingOf, statusWord } from './judge-run.ts';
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
  const { rubrics, models } = report;
  // A dry run has no figures, and shows how much there is to score.
  const live = report.mode === 'live';
  const [titles, ...rows] = columns([
    ['rubric', 'model', ...(live ? FIGURES : ['samples'])],
    ...rubrics.map((each) => [
      each.rubric,
      each.model,
      ...(live ? [...figuresOf(each), each.reason ?? ''] : [formatCount(each.samples.length)]),
    ]),
  ]);
  const totals = columns([
    ['model', ...(live ? FIGURES : []), 'tokens', 'cost'],
    ...models.map((each) => [
      each.model,
      ...(live ? figuresOf(each) : []),
      formatCount(each.tokens),
      each.cost === null ? 'unknown' : formatDollars(each.cost),
    ]),
  ]);
  const count = (wanted: Agreement['status']) => rubrics.filter(({ status }) => status === wanted).length;
  const names = models.map(({ model }) => model);
  return [
    `${headingOf('Calibration', report, style, names)}, Spearman threshold ${report.threshold}`,
    `      ${titles}`,
    ...rubrics.map(({ status }, i) => `${statusWord(status, report, style)} ${rows[i]}`),
    '',
    ...totals.map((row) => `      ${row}`),
    '',
    ...accountLines(report, helpWithCalibration(report), style),
    `Calibration: ${count('pass')} passed, ${count('fail')} failed, ${count('error') + count('skipped')} with no verdict`,
  ];
}
