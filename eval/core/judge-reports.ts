import type { DimensionScore, JudgeRun, ScoreStatus } from './judge-run.ts';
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
  /** `planned` in a dry run. */
  readonly status: 'renamed' | 'planned' | 'error';
  readonly reason?: string;
}

/** `judge record`. */
export interface RecordReport extends JudgeRun {
  readonly file: string;
  readonly callsPerSample: number;
  readonly samples: readonly RecordedSample[];
  readonly relabels: readonly Relabel[];
}

/** How one model's scores agree with the labels of one rubric. A figure that cannot be computed is null. */
export interface Agreement {
  readonly rubric: string;
  readonly model: string;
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

/** One model over all the rubrics that it judged. */
export interface ModelSummary extends Pick<
  Agreement,
  'model' | 'count' | 'spearman' | 'bias' | 'meanError' | 'spread'
> {
  readonly tokens: number;
  /** US dollars; the estimate in a dry run. */
  readonly cost: number | null;
}

/** `judge calibrate`. */
export interface CalibrationReport extends JudgeRun {
  readonly threshold: number;
  readonly rubrics: readonly Agreement[];
  readonly models: readonly ModelSummary[];
  /** What to add to `judge_models.overrides` for the rubrics that failed. */
  readonly overrides: Readonly<Record<string, string>>;
}

/** `judge score`. */
export interface ScoreReport extends JudgeRun {
  readonly file: string;
  readonly rubric: string;
  readonly status: ScoreStatus;
  readonly reason?: string;
  readonly score: number | null;
  readonly threshold: number;
  readonly dimensions: readonly (DimensionScore & { readonly weight: number; readonly floor?: number })[];
  /** The threshold and floors that were missed. */
  readonly failures: readonly string[];
}

/** `judge new`. */
export interface ScaffoldReport {
  readonly verdict: Verdict;
  readonly rubric: string;
  readonly files: readonly string[];
}
