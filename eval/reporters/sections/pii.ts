import type { PiiReport } from '../../core/pii-report.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import type { SectionModule } from '../section.ts';

export const pii: SectionModule<PiiReport> = {
  outline: (report) => ({
    title: 'Personal data and keys',
    outcome: report.verdict,
    summary: summarizePii(report),
    tables: [
      {
        title: 'Finds',
        subject: 'Place',
        rows: report.findings.map(({ kind, file, line, column, masked }) => ({
          name: `${file}:${line}:${column}`,
          status: 'fail',
          rule: 'personal-data',
          at: { file, line, column },
          note: `${kind} ${masked}`,
        })),
      },
      {
        title: 'Not read',
        subject: 'File',
        rows: report.unreadable.map(({ file, reason }) => ({
          name: file,
          status: 'error',
          at: topOf(file),
          note: reason,
        })),
      },
      {
        title: 'Skipped',
        subject: 'File',
        rows: report.skipped.map(({ file, reason }) => ({ name: file, note: reason })),
      },
    ],
    rules: {
      'personal-data': { severity: 'critical', why: 'Samples and cases are committed, and sent to a model.' },
    },
  }),
};

const summarizePii = ({ findings, scanned, unreadable, skipped }: PiiReport): string =>
  [
    `${plural(findings.length, 'find')} in ${plural(scanned, 'file')}`,
    ...(unreadable.length > 0 ? [`${formatCount(unreadable.length)} could not be read`] : []),
    ...(skipped.length > 0 ? [`${plural(skipped.length, 'binary file')} skipped`] : []),
  ].join('; ');
