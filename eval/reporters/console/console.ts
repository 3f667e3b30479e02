import picocolors from 'picocolors';
import { printable } from '../../core/text.ts';
import type { Reporter } from '../reporter.ts';
import { caseListLines, casesLines } from './cases.ts';
import { driftLines } from './drift.ts';
import { calibrationLines } from './judge-calibration.ts';
import { recordLines } from './judge-record.ts';
import { scaffoldLines, scoreLines } from './judge-score.ts';
import { lintLines } from './lint.ts';
import { piiLines } from './pii.ts';

export const renderConsole: Reporter = (report, { color, detail }) => {
  const style = { colors: picocolors.createColors(color), detail };
  const blocks = [
    report.tier1 && lintLines(report.tier1, style),
    report.tier2 && driftLines(report.tier2, style),
    report.record && recordLines(report.record, style),
    report.calibration && calibrationLines(report.calibration, style),
    report.score && scoreLines(report.score, style),
    report.scaffold && scaffoldLines(report.scaffold),
    report.cases && casesLines(report.cases, style),
    report.caseList && caseListLines(report.caseList, style),
    report.pii && piiLines(report.pii, style),
    report.errors
      ?.flatMap((error) => error.split('\n'))
      .map((line) => `${style.colors.red('error')}: ${printable(line)}`),
  ];
  return `${blocks.flatMap((lines) => (lines?.length ? [lines.join('\n')] : [])).join('\n\n')}\n`;
};
