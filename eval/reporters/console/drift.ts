import type { Cause, DriftReport, DriftSample, JudgeChange, ShiftTest } from '../../core/drift-report.ts';
import { formatCount, printable } from '../../core/text.ts';
import { accountLines, columns, formatChange, formatScore, headingOf, statusWord } from './judge-run.ts';
import type { Style } from './style.ts';

const INDENT = ' '.repeat(6);

export function driftLines(report: DriftReport, style: Style): string[] {
  const { samples, counts, shiftTests, mode } = report;
  const shown = samples.filter(({ status }) => style.detail !== 'quiet' || (mode === 'live' && status !== 'pass'));
  const rows = columns(shown.map((sample) => cellsOf(sample, report)));
  const changes = new Set(samples.flatMap(({ judgeChanges }) => judgeChanges.map(describeChange)));
  const tally = `${formatCount(counts.pass)} passed, ${formatCount(counts.fail)} failed, ${formatCount(counts.error)} errored, ${formatCount(counts.skipped)} skipped`;
  const drifted = shiftTests.some(({ status }) => status === 'fail');
  return [
    `${headingOf('Judge drift', report, style)}, seed ${report.seed}, band ±${report.tolerance}`,
    ...shown.flatMap((sample, i) => [
      `${statusWord(sample.status, report, style)} ${rows[i]}`,
      ...(mode === 'live' ? detailsOf(sample, style) : []).map((line) => `${INDENT}${printable(line)}`),
    ]),
    ...shiftTests.map((test) => `${statusWord(test.status, report, style)} ${describeTest(test)}`),
    ...[...changes].map((change) => printable(`Since the record, ${change}`)),
    ...(counts.fail > 0 && !report.record
      ? ['With a record, a failure names its cause: run skillgate judge record']
      : []),
    ...accountLines(report, style),
    `Tier 2: ${tally}${drifted ? '; the judge has moved against the record' : ''}`,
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
  const { status, reason, causes, moved, dimensions } = sample;
  if (status !== 'fail' && detail !== 'verbose') return reason ? [reason] : [];
  const moves = new Map(moved.map((move) => [move.id, `${formatScore(move.recorded)} → ${formatScore(move.score)}`]));
  return [
    ...(reason ? [reason] : []),
    ...causes.map((cause) => `cause: ${cause}; ${explainCause(cause, sample)}`),
    ...dimensions
      .filter(({ id }) => moves.size === 0 || moves.has(id) || detail === 'verbose')
      .map(({ id, name, score, reason: why }) => `${id} ${name} ${moves.get(id) ?? score}${why && `: ${why}`}`),
  ];
}

function explainCause(cause: Cause, { recorded, judgeChanges }: DriftSample): string {
  if (recorded === undefined) return 'it is new since the record';
  const score = formatScore(recorded);
  if (cause === 'label') return `its recorded score of ${score} did not match the label either`;
  if (cause !== 'judge') return `the ${cause} has changed since the record, which has ${score}`;
  const how = judgeChanges.map(describeChange).join(' and ') || 'the model id and settings are the same';
  return `neither file has changed since the record, which has ${score}; ${how}`;
}

const describeChange = ({ what, from, to }: JudgeChange): string =>
  what === 'prompt' ? "skillgate's prompt changed" : `the ${what} changed from ${from} to ${to}`;

function describeTest({ test, reason, pairs, change, p }: ShiftTest): string {
  const subject = test === 'shift' ? 'shift test: the mean score' : 'gap test: the gap between good and bad';
  if (change === null || p === null) return `${test} test: ${reason}`;
  const chance = p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
  return `${subject} moved ${formatChange(change)} against the record (${pairs} pairs, ${chance})${reason ? `; ${reason}` : ''}`;
}
