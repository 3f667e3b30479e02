import type { DimensionScore, JudgeRun, Scale, ScoreStatus } from './judge-run.ts';
import type { Verdict } from './verdict.ts';

export interface RecordedSample {
  readonly rubric: string;
  readonly file: string;
  readonly expected: number;
  /** The mean of the recorded calls. */
  readonly score: number | null;
  /** `current`: the record already had it. `recorded`: this run completed it. */
  readonly status: 'current' | 'recorded' | 'error' | 'skipped';
  readonly reason?: string;
}

export interface Relabel {
  readonly from: string;
  readonly to: string;
  /** `planned` in a dry run. When one is an `error`, they all are: a set is renamed whole or not at all. */
  readonly status: 'renamed' | 'planned' | 'error';
  readonly reason?: string;
}

/** `judge record`. */
export interface RecordReport extends JudgeRun {
  readonly file: string;
  /** The most calls that a sample needs. */
  readonly callsPerSample: number;
  /** The standard deviation of the calls on one text, as on a scale of 1 to 5. */
  readonly noise?: number;
  readonly samples: readonly RecordedSample[];
  readonly relabels: readonly Relabel[];
}

/** A figure, and the ends of its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** The share that `count` is of `of`. */
export interface Rate extends Estimate {
  readonly count: number;
  readonly of: number;
}

/** How the judge's verdicts agree with the labels', at the rubric's pass threshold. */
export interface VerdictFigures {
  /** Among the samples labelled below the threshold. */
  readonly falsePasses: Rate | null;
  /** Among the others. */
  readonly falseFails: Rate | null;
  /** Cohen's. */
  readonly kappa: Estimate | null;
}

/** How one model's scores agree with the labels of one rubric. A figure that cannot be computed is null. */
export interface Agreement extends VerdictFigures {
  readonly rubric: string;
  readonly model: string;
  readonly scale: Scale;
  readonly passThreshold: number;
  readonly status: ScoreStatus;
  readonly reason?: string;
  /** The samples that were scored. */
  readonly count: number;
  readonly spearman: number | null;
  /** The mean of score less label. */
  readonly bias: number | null;
  /** The mean distance from the label. */
  readonly meanError: number | null;
  /** The standard deviation of score less label. */
  readonly spread: number | null;
  readonly samples: readonly {
    readonly file: string;
    readonly expected: number;
    readonly score: number | null;
    readonly reason?: string;
  }[];
}

/** One model over all the rubrics that it judged. When their scales differ, the figures are as on a scale of 1 to 5. */
export interface ModelSummary
  extends VerdictFigures, Pick<Agreement, 'model' | 'count' | 'spearman' | 'bias' | 'meanError' | 'spread'> {
  /** Why it fails over the whole set, when it does. */
  readonly failure?: string;
  readonly tokens: number;
  /** US dollars; the estimate in a dry run. */
  readonly cost: number | null;
}

/** `judge calibrate`. */
export interface CalibrationReport extends JudgeRun {
  /** The least Spearman correlation that passes. */
  readonly threshold: number;
  readonly leastKappa: number;
  /** How many scores come from the record, and so need no call. */
  readonly fromRecord: number;
  readonly rubrics: readonly Agreement[];
  readonly models: readonly ModelSummary[];
  /** What to add to `judge_models.overrides` for the rubrics that failed. */
  readonly overrides: Readonly<Record<string, string>>;
}

export interface ScoredFile {
  readonly file: string;
  readonly status: ScoreStatus;
  readonly reason?: string;
  readonly score: number | null;
  readonly dimensions: readonly (DimensionScore & { readonly weight: number; readonly floor?: number })[];
  /** The threshold and floors that were missed. */
  readonly failures: readonly string[];
}

/** `judge score`. The fields of a file here are those of the first file with the worst status. */
export interface ScoreReport extends JudgeRun, ScoredFile {
  readonly rubric: string;
  readonly scale: Scale;
  readonly threshold: number;
  readonly files: readonly ScoredFile[];
}

/** `judge new`. */
export interface ScaffoldReport {
  readonly verdict: Verdict;
  readonly rubric: string;
  /** Whether the files are copies of a rubric and samples that ship with skillgate. */
  readonly copied: boolean;
  readonly files: readonly string[];
}
