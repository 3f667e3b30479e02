import type { RecordedSample, RecordReport } from '../../core/judge-reports.ts';
import { plural, printable } from '../../core/text.ts';
import { formatScore } from '../figures.ts';
import { helpWithRecord, summarizeRecord } from '../judge-summary.ts';
import { columns } from './columns.ts';
import { accountLines, headingOf, statusWord } from './judge-run.ts';
import type { Style } from './style.ts';

export function recordLines(report: RecordReport, style: Style): string[] {
  const { samples, relabels, mode } = report;
  const { colors, detail } = style;
  const shown = samples.filter(({ status }) =>
    detail === 'quiet' ? status === 'error' : status !== 'current' || detail === 'verbose',
  );
  const rows = columns(
    shown.map(({ file, expected, score, reason }) => [
      file,
      `label ${formatScore(expected)}`,
      score === null ? '' : `recorded ${formatScore(score)}`,
      mode === 'live' ? (reason ?? '') : '',
    ]),
  );
  const word = ({ status }: RecordedSample) =>
    status === 'error' || status === 'skipped'
      ? statusWord(status, report, style)
      : colors.green(status === 'current' ? 'KEPT ' : 'SAVED');
  const verbs = { renamed: 'renamed', planned: 'would rename', error: colors.red('cannot rename') };
  return [
    `${headingOf('Record', report, style)}, ${plural(report.callsPerSample, 'call')} a sample`,
    ...shown.map((sample, i) => `${word(sample)} ${rows[i]}`),
    ...relabels.map(
      ({ from, to, status, reason }) =>
        `${verbs[status]} ${printable(`${from} → ${to}${reason ? `: ${reason}` : ''}`)}`,
    ),
    ...accountLines(report, helpWithRecord(report), style),
    `${printable(report.file)}: ${summarizeRecord(report)}`,
  ];
}
