import type { RecordedSample, RecordedSet, RecordReport, Relabel } from '../../core/judge-reports.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatScore } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { outlineJudgeRun } from './judge-run.ts';

const REFUSED =
  'nothing was renamed; to keep your labels and centre the band on these scores, run: skillgate judge accept';

export const goOn = (flag: string): string => `for the rest, run the same command again, leaving out any ${flag}`;

export const describeRecord = ({ file, callsPerSample, noise }: RecordedSet): string =>
  `Record ${file}, with ${plural(callsPerSample, 'call')} for each sample${noise ? `; the judge's noise is ${formatScore(noise)}` : ''}`;

export const record: SectionModule<RecordReport> = {
  outline(report) {
    const { file, samples, relabels, mode } = report;
    const count = (wanted: RecordedSample['status']) => samples.filter(({ status }) => status === wanted).length;
    const [recorded, left] = [count('recorded'), count('error') + count('skipped')];
    const next = left > 0 ? goOn('--force') : `commit ${file}`;
    return {
      ...outlineJudgeRun(report, { facts: [describeRecord(report)] }),
      title: 'Judge record',
      summary: `${formatCount(recorded)} recorded, ${formatCount(count('current'))} up to date, ${formatCount(left)} left`,
      help:
        left === 0 && relabels.some(({ status }) => status === 'error')
          ? [REFUSED]
          : mode === 'live' && recorded + left > 0
            ? [next]
            : [],
      tables: [
        { title: 'Samples', subject: 'Sample', rows: samples.map(sampleRow) },
        { title: 'Relabelled', subject: 'Sample', rows: relabels.map(relabelRow) },
      ],
    };
  },
};

export function sampleRow({ file, expected, score, status, reason }: RecordedSample): Row {
  const saved = status === 'recorded' || status === 'current';
  return {
    name: file,
    status: saved ? 'pass' : status,
    at: topOf(file),
    figures: { Expected: formatScore(expected), Recorded: formatScore(score) },
    note: saved ? { recorded: 'recorded', current: 'up to date' }[status] : reason,
  };
}

const relabelRow = ({ from, to, status, reason }: Relabel): Row => ({
  name: from,
  status: ({ renamed: 'pass', planned: 'skipped', error: 'error' } as const)[status],
  note: `${{ renamed: 'renamed', planned: 'would be renamed', error: 'cannot be renamed' }[status]} to ${to}${reason ? `: ${reason}` : ''}`,
});
