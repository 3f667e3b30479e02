import type { DimensionScore, JudgeRun, Scale, ScoreStatus } from './judge-run.ts';

export type SampleKind = 'good' | 'bad';

/** `judge`: neither file changed since the record. `label`: the recorded score was out of band too. */
export type Cause = 'rubric' | 'sample' | 'judge' | 'label';

/** One way in which the judge differs from the recorded one. */
export interface JudgeChange {
  readonly what: 'provider' | 'model' | 'settings' | 'prompt';
  readonly from: string;
  readonly to: string;
}

export interface DimensionMove {
  readonly id: string;
  readonly name: string;
  readonly recorded: number;
  readonly score: number;
}

export interface DriftSample {
  readonly rubric: string;
  readonly file: string;
  readonly kind: SampleKind;
  readonly model: string;
  /** Of all the scores here. */
  readonly scale: Scale;
  /** The rubric's pass threshold. */
  readonly threshold: number;
  /** The score in the file name. */
  readonly label: number;
  readonly accepted: boolean;
  /** The centre of the band: the accepted score, or else the label. */
  readonly expected: number;
  /** How far the score may lie from it: the band on this scale, or more when the judge is too noisy for it. */
  readonly tolerance: number;
  /** `mean` when the record shows the judge to be noisy. */
  readonly average: 'median' | 'mean';
  /** The `average` of `scores`; null when there is none. */
  readonly score: number | null;
  /** `score` less `expected`. */
  readonly delta: number | null;
  readonly status: ScoreStatus;
  /** Why the status is `error` or `skipped`. */
  readonly reason?: string;
  /** The floors that it failed on, in words. */
  readonly floors: readonly string[];
  /** One for each call, in order. */
  readonly scores: readonly number[];
  /** From the call nearest to `score`, with the judge's reasons. */
  readonly dimensions: readonly DimensionScore[];
  /** The mean of the recorded calls, when the record has this sample. */
  readonly recorded?: number;
  /** Empty unless the sample failed and the record has it. */
  readonly causes: readonly Cause[];
  /** The dimensions that lie an eighth of the scale or more from the record, furthest first. */
  readonly moved: readonly DimensionMove[];
  readonly judgeChanges: readonly JudgeChange[];
  /** The files that differ from the record. A new sample counts as changed. */
  readonly changed: readonly ('rubric' | 'sample')[];
}

/** A paired test of this run against the record, over the samples whose files have not changed. */
export interface ShiftTest {
  /** `shift`: all scores moved one way. `gap`: good and bad scores closed in on each other. */
  readonly test: 'shift' | 'gap';
  readonly status: 'pass' | 'fail' | 'skipped';
  /** Why it was skipped. */
  readonly reason?: string;
  readonly pairs: number;
  /** The mean move in score, or the change in the good-minus-bad gap, as on a scale of 1 to 5. */
  readonly change: number | null;
  readonly p: number | null;
}

export interface DriftReport extends JudgeRun {
  readonly seed: number;
  /** How far a score may lie from its label, on a scale of 1 to 5. */
  readonly tolerance: number;
  /** The standard deviation of the recorded calls on one text, as on a scale of 1 to 5. */
  readonly noise?: number;
  /** The most calls that one sample gets. */
  readonly confirm: number;
  /** The record's file, when there is one. */
  readonly record?: string;
  /** Accepts the judge of this run. */
  readonly acceptCommand: string;
  readonly counts: Readonly<Record<ScoreStatus, number>>;
  readonly samples: readonly DriftSample[];
  /** Empty without a record, and in a dry run. */
  readonly shiftTests: readonly ShiftTest[];
}
