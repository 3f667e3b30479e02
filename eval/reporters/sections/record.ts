import type { RecordedSample, RecordReport, Relabel } from '../../core/judge-reports.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatScore } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { outlineJudgeRun } from './judge-run.ts';

const REFUSED =
  'nothing was renamed. If the judge is at fault, mend it and run: skillgate judge record --force; if a label is, rename or move that sample by hand';

export const record: SectionModule<RecordReport> = {
  outline(report) {
    const { file, samples, relabels, callsPerSample, noise, mode } = report;
    const count = (wanted: RecordedSample['status']) => samples.filter(({ status }) => status === wanted).length;
    const [recorded, left] = [count('recorded'), count('error') + count('skipped')];
    const next = left > 0 ? 'for the rest, run the same command again, leaving out any --force' : `commit ${file}`;
    return {
      ...outlineJudgeRun(report, {
        facts: [
          `Record ${file}, with ${plural(callsPerSample, 'call')} for each sample${noise ? `; the judge's noise is ${formatScore(noise)}` : ''}`,
        ],
      }),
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

function sampleRow({ file, expected, score, status, reason }: RecordedSample): Row {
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
