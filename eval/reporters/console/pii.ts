import type { PiiReport } from '../../core/pii-report.ts';
import { printable } from '../../core/text.ts';
import { formatLocation } from '../../source/location.ts';
import { summarizePii } from '../pii-summary.ts';
import type { Style } from './style.ts';

export const piiLines = (report: PiiReport, { colors, detail }: Style): string[] => [
  ...report.findings.map(
    (finding) => `${printable(formatLocation(finding))} ${colors.red(finding.kind)} ${printable(finding.masked)}`,
  ),
  ...report.unreadable.map(({ file, reason }) => `${colors.yellow('NOT READ')} ${printable(`${file}: ${reason}`)}`),
  ...(detail === 'verbose' ? report.skipped : []).map(({ file, reason }) => printable(`SKIPPED ${file}: ${reason}`)),
  `scan-pii: ${summarizePii(report)}`,
];
