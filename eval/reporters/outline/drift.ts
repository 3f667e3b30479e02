import type { DriftReport, DriftSample, ShiftTest } from '../../core/drift-report.ts';
import { topOf } from '../../source/location.ts';
import { describeCauses, helpWithDrift, listChanges, noteShift } from '../drift-summary.ts';
import { describeDimension } from '../judge-summary.ts';
import { figure, signed, tally } from './figures.ts';
import { outlineJudgeRun } from './judge-run.ts';
import type { Row, Section } from './section.ts';

const SHIFTS: Record<ShiftTest['test'], { name: string; failure: string }> = {
  shift: { name: 'Shift of all scores', failure: 'the scores moved one way since the record' },
  gap: { name: 'Gap between good and bad', failure: 'good and bad scores closed in on each other since the record' },
};

export function outlineDrift(report: DriftReport): Section {
  const plan = `Seed ${report.seed}, band ±${report.tolerance}, ${report.record ? `record ${report.record}` : 'no record'}`;
  return {
    ...outlineJudgeRun(report, { facts: [plan, ...listChanges(report)], help: helpWithDrift(report) }),
    id: 'tier2',
    title: 'Tier 2: judge drift',
    summary: tally(report.samples) + noteShift(report),
    tables: [
      { title: 'Against the record', subject: 'Test', rows: report.shiftTests.map((test) => shiftRow(test, report)) },
      { title: 'Samples', subject: 'Sample', rows: report.samples.map((sample) => sampleRow(sample, report)) },
    ],
    rules: {
      'judge-drift': {
        severity: 'critical',
        why: "The judge's score lies outside the band around the sample's label.",
      },
      'judge-shift': { severity: 'critical', why: "The judge's scores as a whole moved away from the record." },
    },
  };
}

function sampleRow(sample: DriftSample, { tolerance, record }: DriftReport): Row {
  return {
    name: sample.file,
    status: sample.status,
    rule: 'judge-drift',
    at: topOf(sample.file),
    figures: {
      Expected: figure(sample.expected),
      Judged: figure(sample.score),
      Delta: signed(sample.delta),
      ...(record !== undefined && { Recorded: figure(sample.recorded) }),
    },
    note: sample.status === 'fail' ? `outside the ±${tolerance} band` : sample.reason,
    details: [
      ...describeCauses(sample),
      ...(sample.scores.length > 1 ? [`The median of ${sample.scores.map(figure).join(', ')}`] : []),
      ...sample.dimensions.map((each) =>
        describeDimension(
          each,
          sample.moved.find(({ id }) => id === each.id),
        ),
      ),
    ],
  };
}

const shiftRow = ({ test, status, reason, pairs, change, p }: ShiftTest, { record }: DriftReport): Row => ({
  name: SHIFTS[test].name,
  status,
  rule: 'judge-shift',
  at: record === undefined ? undefined : topOf(record),
  figures: { Pairs: String(pairs), Change: signed(change), P: p === null ? '' : p < 0.001 ? '<0.001' : p.toFixed(3) },
  note: status === 'fail' ? SHIFTS[test].failure : reason,
});
