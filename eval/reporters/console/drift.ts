import type { DriftReport, DriftSample, ShiftTest } from '../../core/drift-report.ts';
import { printable } from '../../core/text.ts';
import { describeCauses, helpWithDrift, listChanges, noteShift } from '../drift-summary.ts';
import { formatChange, formatScore, formatTally } from '../figures.ts';
import { describeDimension } from '../judge-summary.ts';
import { columns } from './columns.ts';
import { accountLines, headingOf, statusWord } from './judge-run.ts';
import type { Style } from './style.ts';

const INDENT = ' '.repeat(6);

export function driftLines(report: DriftReport, style: Style): string[] {
  const { samples, shiftTests, mode } = report;
  const shown = samples.filter(({ status }) => style.detail !== 'quiet' || (mode === 'live' && status !== 'pass'));
  const rows = columns(shown.map((sample) => cellsOf(sample, report)));
  return [
    `${headingOf('Judge drift', report, style)}, seed ${report.seed}, band ±${report.tolerance}`,
    ...shown.flatMap((sample, i) => [
      `${statusWord(sample.status, report, style)} ${rows[i]}`,
      ...detailsOf(sample, style).map((line) => `${INDENT}${printable(line)}`),
    ]),
    ...shiftTests.map((test) => `${statusWord(test.status, report, style)} ${describeTest(test)}`),
    ...listChanges(report).map(printable),
    ...accountLines(report, helpWithDrift(report), style),
    `Tier 2: ${formatTally(report.counts)}${noteShift(report)}`,
  ];
}

function cellsOf(sample: DriftSample, report: DriftReport): string[] {
  const { file, expected, score, delta, scores, model, changed } = sample;
  const notes = [
    ...(scores.length > 1 ? [`median of ${scores.length}`] : []),
    ...(model === report.model ? [] : [model]),
    ...changed.map((what) => `${what} changed`),
  ];
  return [
    file,
    `expected ${formatScore(expected)}`,
    ...(report.mode === 'live' ? [`actual ${formatScore(score)}`, `delta ${formatChange(delta)}`] : []),
    notes.length > 0 ? `(${notes.join(', ')})` : '',
  ];
}

function detailsOf(sample: DriftSample, { detail }: Style): string[] {
  const { status, reason, score, moved, dimensions } = sample;
  // These all have one reason, which the end of the report gives once.
  if (status === 'skipped' && score === null) return [];
  if (status !== 'fail' && detail !== 'verbose') return reason ? [reason] : [];
  const moves = new Map(moved.map((move) => [move.id, move]));
  return [
    ...(reason ? [reason] : []),
    ...describeCauses(sample),
    ...dimensions
      .filter(({ id }) => moves.size === 0 || moves.has(id) || detail === 'verbose')
      .map((each) => describeDimension(each, moves.get(each.id))),
  ];
}

function describeTest({ test, reason, pairs, change, p }: ShiftTest): string {
  const subject = test === 'shift' ? 'shift test: the mean score' : 'gap test: the gap between good and bad';
  if (change === null || p === null) return `${test} test: ${reason}`;
  const chance = p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
  return `${subject} moved ${formatChange(change)} against the record (${pairs} pairs, ${chance})${reason ? `; ${reason}` : ''}`;
}
