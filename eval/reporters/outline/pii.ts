import type { PiiReport } from '../../core/pii-report.ts';
import { topOf } from '../../source/location.ts';
import { summarizePii } from '../pii-summary.ts';
import type { Section } from './section.ts';

export const outlinePii = (report: PiiReport): Section => ({
  id: 'pii',
  title: 'Personal data and keys',
  outcome: report.verdict,
  summary: summarizePii(report),
  facts: [],
  problems: [],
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
  ],
  rules: {
    'personal-data': { severity: 'critical', why: 'Samples and cases are committed, and sent to a model.' },
  },
});
