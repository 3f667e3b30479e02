import type { Cause, DriftReport, DriftSample, JudgeChange, ShiftTest } from '../../core/drift-report.ts';
import type { DimensionScore } from '../../core/judge-run.ts';
import { topOf } from '../../source/location.ts';
import { formatChange, formatScore, tally } from '../figures.ts';
import type { Detail } from '../reporter.ts';
import type { Row, Section, SectionModule } from '../section.ts';
import { describeDimension, helpWithCap, isFivePoint, outlineJudgeRun } from './judge-run.ts';

export const drift: SectionModule<DriftReport> = { outline: outlineDrift };

const SHIFTS: Record<ShiftTest['test'], { name: string; failure: string }> = {
  shift: { name: 'Shift of all scores', failure: 'the scores moved one way since the record' },
  gap: { name: 'Gap between good and bad', failure: 'good and bad scores closed in on each other since the record' },
};

function outlineDrift(report: DriftReport, detail: Detail): Section {
  const plan = `Seed ${report.seed}, ${describeBand(report)}, ${report.record ? `record ${report.record}` : 'no record'}`;
  return {
    ...outlineJudgeRun(report, {
      facts: [plan, ...listChanges(report)],
      plots: [{ title: 'Expected against judged', points: report.samples, band: report.tolerance }],
      moves: report.samples.map((sample) => ({ ...sample, label: `${sample.rubric} (${sample.kind})` })),
    }),
    help: helpWithDrift(report),
    title: 'Tier 2: judge drift',
    summary: tally(report.samples) + noteShift(report),
    tables: [
      { title: 'Against the record', subject: 'Test', rows: report.shiftTests.map((test) => shiftRow(test, report)) },
      { title: 'Samples', subject: 'Sample', rows: report.samples.map((sample) => sampleRow(sample, report, detail)) },
    ],
    rules: {
      'judge-drift': {
        severity: 'critical',
        why: "The judge's score lies outside the sample's band, or has crossed a floor.",
      },
      'judge-shift': { severity: 'critical', why: "The judge's scores as a whole moved away from the record." },
    },
  };
}

const describeBand = ({ tolerance, noise, samples }: DriftReport): string =>
  `band ±${tolerance}${samples.every(({ scale }) => isFivePoint(scale)) ? '' : ' in 1 to 5'}${noise ? `, noise ${formatScore(noise)}` : ''}`;

function sampleRow(sample: DriftSample, report: DriftReport, detail: Detail): Row {
  const { file, status, scale, model, changed, scores, dimensions, moved } = sample;
  const band = `±${Number(sample.tolerance.toFixed(3))}`;
  const moveOf = ({ id }: DimensionScore) => moved.find((move) => move.id === id);
  const telling = moved.length > 0 && detail !== 'verbose' ? dimensions.filter(moveOf) : dimensions;
  return {
    name: file,
    status,
    rule: 'judge-drift',
    at: topOf(file),
    figures: {
      ...(report.samples.some(({ accepted }) => accepted) && { Label: formatScore(sample.label) }),
      Expected: formatScore(sample.expected),
      ...(report.mode === 'live' && { Actual: formatScore(sample.score), Delta: formatChange(sample.delta) }),
      ...(report.record !== undefined && !sample.accepted && { Recorded: formatScore(sample.recorded) }),
      // The rest only where the sample differs from the run.
      ...(!isFivePoint(scale) && { Scale: `${scale.low} to ${scale.high}` }),
      ...(sample.tolerance !== report.tolerance && { Band: band }),
      ...(model !== report.model && { Model: model }),
      ...(changed.length > 0 && { Changed: changed.join(' and ') }),
    },
    note: status === 'fail' ? sample.floors.join('; ') || `outside the ${band} band` : sample.reason,
    details: [
      ...describeCauses(sample),
      ...(scores.length > 1 ? [`The ${sample.average} of ${scores.map(formatScore).join(', ')}`] : []),
      ...telling.map((each) => describeDimension(each, moveOf(each))),
    ],
  };
}

const shiftRow = ({ test, status, reason, pairs, change, p }: ShiftTest, { record }: DriftReport): Row => ({
  name: SHIFTS[test].name,
  status,
  rule: 'judge-shift',
  at: record === undefined ? undefined : topOf(record),
  figures: {
    Pairs: String(pairs),
    Change: formatChange(change),
    P: p === null ? '' : p < 0.001 ? '<0.001' : p.toFixed(3),
  },
  note: status === 'fail' ? SHIFTS[test].failure : reason,
});

const DISAGREEMENT =
  'this may be disagreement with the labels, and not drift; to measure the judge and centre the band on its scores, run';

const helpFor = (accept: string): Readonly<Record<Cause, string>> => ({
  rubric: `undo the edit to the rubric, or accept its scores: ${accept}`,
  sample: `correct the new or edited sample, or accept its score: ${accept}`,
  judge: `go back to the recorded judge, or accept this one: ${accept} --rescore`,
  label: `${DISAGREEMENT}: ${accept}`,
});

const hasShifted = ({ shiftTests }: DriftReport): boolean => shiftTests.some(({ status }) => status === 'fail');

/** Follows the tally, which counts only samples. */
const noteShift = (report: DriftReport): string =>
  hasShifted(report) ? '; the judge has moved against the record' : '';

const TEMPERATURE = / ?temperature=(\S+)/;

function describeChange({ what, from, to }: JudgeChange): string {
  if (what === 'prompt') return "skillgate's prompt changed";
  const [was, is] = [from, to].map((settings) => TEMPERATURE.exec(settings)?.[1] ?? "the server's default");
  const [restWas, restIs] = [from, to].map((settings) => settings.replace(TEMPERATURE, '') || 'none');
  if (what !== 'settings' || was === is) return `the ${what} changed from ${from} to ${to}`;
  const rest = restWas === restIs ? '' : `, and the other settings from ${restWas} to ${restIs}`;
  return `the temperature changed from ${was} to ${is}${rest}`;
}

/** Once for the run, since most samples share them. */
const listChanges = ({ samples }: DriftReport): string[] => [
  ...new Set(
    samples.flatMap(({ judgeChanges }) => judgeChanges.map((each) => `Since the record, ${describeChange(each)}`)),
  ),
];

const describeCauses = (sample: DriftSample): string[] =>
  sample.causes.map((cause) => `cause: ${cause}; ${explainCause(cause, sample)}`);

function explainCause(cause: Cause, { recorded, judgeChanges }: DriftSample): string {
  if (recorded === undefined) return 'it is new since the record';
  const score = formatScore(recorded);
  if (cause === 'label') return `its recorded scores, with a mean of ${score}, did not match the label either`;
  if (cause !== 'judge') return `the ${cause} has changed since the record, which has ${score}`;
  const how = judgeChanges.map(describeChange).join(' and ') || 'the model id and settings are the same';
  return `neither file has changed since the record, which has ${score}; ${how}`;
}

/** The next step for each kind of trouble in the run. */
function helpWithDrift(report: DriftReport): string[] {
  const { mode, samples, counts, record, stopped, verdict, acceptCommand: accept } = report;
  if (mode !== 'live') return [];
  const causes = new Set([
    ...samples.flatMap(({ status, causes }) =>
      status === 'fail' && causes.length === 0 ? ['label' as const] : causes,
    ),
    ...(hasShifted(report) ? ['judge' as const] : []),
  ]);
  const passed = verdict === 'pass';
  return [
    ...[...causes].map((cause) => helpFor(accept)[cause]),
    counts.error > 0 && !stopped && 'an error is not drift; run again, and if it stays, mend the cause that it names',
    ...helpWithCap(report),
    passed && !record && `to catch a shift inside the bands too, make a record: ${accept}`,
    passed && samples.some(({ changed }) => changed.length > 0) && `record the edits: ${accept}`,
    passed && listChanges(report).length > 0 && `to keep this judge, accept it: ${accept} --rescore`,
  ].filter((line) => line !== false);
}
