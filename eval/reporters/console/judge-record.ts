import type { RecordedSample, RecordReport } from '../../core/judge-reports.ts';
import { formatCount, plural, printable } from '../../core/text.ts';
import { accountLines, columns, formatScore, headingOf, statusWord } from './judge-run.ts';
import type { Style } from './style.ts';

export function recordLines(report: RecordReport, style: Style): string[] {
  const { samples, relabels, mode } = report;
  const { colors, detail } = style;
  const count = (wanted: RecordedSample['status']) => samples.filter(({ status }) => status === wanted).length;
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
  const left = count('error') + count('skipped');
  return [
    `${headingOf('Record', report, style)}, ${plural(report.callsPerSample, 'call')} a sample`,
    ...shown.map((sample, i) => `${word(sample)} ${rows[i]}`),
    ...relabels.map(
      ({ from, to, status, reason }) =>
        `${verbs[status]} ${printable(`${from} → ${to}${reason ? `: ${reason}` : ''}`)}`,
    ),
    ...accountLines(report, style),
    `${printable(report.file)}: ${formatCount(count('recorded'))} recorded, ${formatCount(count('current'))} up to date, ${formatCount(left)} left`,
    ...(left > 0 && mode === 'live' ? ['Run skillgate judge record again, without --force, for the rest'] : []),
  ];
}
