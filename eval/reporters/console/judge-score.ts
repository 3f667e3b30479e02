import type { ScaffoldReport, ScoreReport } from '../../core/judge-reports.ts';
import { printable } from '../../core/text.ts';
import { formatScore } from '../figures.ts';
import { helpWithCap } from '../judge-summary.ts';
import { columns } from './columns.ts';
import { accountLines, headingOf, statusWord } from './judge-run.ts';
import type { Style } from './style.ts';

export function scoreLines(report: ScoreReport, style: Style): string[] {
  const { file, rubric, status, reason, score, threshold, dimensions, failures } = report;
  const rows = columns(
    dimensions.map((each) => [
      `${each.id} ${each.name}`,
      String(each.score),
      [each.floor && `floor ${each.floor}`, each.weight === 0 && 'advisory'].filter(Boolean).join(', '),
      each.reason,
    ]),
  );
  const result =
    score === null ? `was not scored on ${rubric}: ${reason}` : `scored ${formatScore(score)} on ${rubric}`;
  return [
    `${headingOf('Score', report, style)}, pass threshold ${formatScore(threshold)}`,
    ...rows.map((row) => `      ${row}`),
    ...accountLines(report, helpWithCap(report), style),
    `${statusWord(status, report, style)} ${printable(`${file} ${result}`)}`,
    ...failures.map((failure) => `      ${printable(failure)}`),
  ];
}

export const scaffoldLines = ({ rubric, files }: ScaffoldReport): string[] => [
  ...files.map((file) => `created ${printable(file)}`),
  printable(`Write the rubric and the samples, then run: skillgate judge calibrate --rubric ${rubric}`),
];
