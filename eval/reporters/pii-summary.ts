import type { PiiReport } from '../core/pii-report.ts';
import { formatCount, plural } from '../core/text.ts';

export const summarizePii = ({ findings, scanned, unreadable, skipped }: PiiReport): string =>
  [
    `${plural(findings.length, 'find')} in ${plural(scanned, 'file')}`,
    ...(unreadable.length > 0 ? [`${formatCount(unreadable.length)} could not be read`] : []),
    ...(skipped.length > 0 ? [`${plural(skipped.length, 'binary file')} skipped`] : []),
  ].join('; ');
