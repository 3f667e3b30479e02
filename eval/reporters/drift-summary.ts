// What every format says of Tier 2.
import type { Cause, DriftReport, DriftSample, JudgeChange } from '../core/drift-report.ts';
import { formatScore } from './figures.ts';
import { helpWithCap } from './judge-summary.ts';

const HELP: Readonly<Record<Cause, string>> = {
  rubric: 'undo the edit to the rubric, or accept its scores: skillgate judge record --relabel',
  sample: 'correct the label of the new or edited sample, or accept its score: skillgate judge record --relabel',
  judge: 'go back to the recorded judge, or accept this one: skillgate judge record --force --relabel',
  label: 'correct the sample, or take its recorded score as its label: skillgate judge record --relabel',
};

const hasShifted = ({ shiftTests }: DriftReport): boolean => shiftTests.some(({ status }) => status === 'fail');

/** Follows the tally, which counts only samples. */
export const noteShift = (report: DriftReport): string =>
  hasShifted(report) ? '; the judge has moved against the record' : '';

const describeChange = ({ what, from, to }: JudgeChange): string =>
  what === 'prompt' ? "skillgate's prompt changed" : `the ${what} changed from ${from} to ${to}`;

/** Once for the run, since most samples share them. */
export const listChanges = ({ samples }: DriftReport): string[] => [
  ...new Set(
    samples.flatMap(({ judgeChanges }) => judgeChanges.map((each) => `Since the record, ${describeChange(each)}`)),
  ),
];

export const describeCauses = (sample: DriftSample): string[] =>
  sample.causes.map((cause) => `cause: ${cause}; ${explainCause(cause, sample)}`);

function explainCause(cause: Cause, { recorded, judgeChanges }: DriftSample): string {
  if (recorded === undefined) return 'it is new since the record';
  const score = formatScore(recorded);
  if (cause === 'label') return `its recorded score of ${score} did not match the label either`;
  if (cause !== 'judge') return `the ${cause} has changed since the record, which has ${score}`;
  const how = judgeChanges.map(describeChange).join(' and ') || 'the model id and settings are the same';
  return `neither file has changed since the record, which has ${score}; ${how}`;
}

/** The next step for each kind of trouble in the run. */
export function helpWithDrift(report: DriftReport): string[] {
  const { mode, samples, counts, record, stopped, verdict } = report;
  if (mode !== 'live') return [];
  const causes = new Set([
    ...samples.flatMap((sample) => sample.causes),
    ...(hasShifted(report) ? ['judge' as const] : []),
  ]);
  const passed = verdict === 'pass';
  return [
    ...[...causes].map((cause) => HELP[cause]),
    samples.some((sample) => sample.status === 'fail' && sample.causes.length === 0) &&
      "if the judge's reasons are sound, take its scores as labels: skillgate judge record --relabel; if not, mend the rubric",
    counts.error > 0 && !stopped && 'an error is not drift; run again, and if it stays, mend the cause that it names',
    ...helpWithCap(report),
    passed && !record && 'to catch a shift inside the bands too, make a record: skillgate judge record',
    passed && samples.some(({ changed }) => changed.length > 0) && 'record the edits: skillgate judge record',
    passed && listChanges(report).length > 0 && 'to keep this judge, record it: skillgate judge record --force',
  ].filter((line) => line !== false);
}
