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

/** What the record holds of a set, after a run that adds to it. */
export interface RecordedSet {
  readonly file: string;
  /** The most calls that a sample needs. */
  readonly callsPerSample: number;
  /** The standard deviation of the calls on one text, as on a scale of 1 to 5. */
  readonly noise?: number;
  readonly samples: readonly RecordedSample[];
}

/** `judge record`. */
export interface RecordReport extends JudgeRun, RecordedSet {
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

export interface MeasuredSample {
  readonly file: string;
  /** Its label. */
  readonly expected: number;
  readonly score: number | null;
  /** Why it has no score. */
  readonly reason?: string;
  readonly disagreement?: 'false pass' | 'false fail' | 'out of band';
  /** Of a disagreement: the judge's levels and reasons, and the threshold and floors that they miss. */
  readonly dimensions?: readonly DimensionScore[];
  readonly failures?: readonly string[];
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
  readonly samples: readonly MeasuredSample[];
}

/** One model over all the rubrics that it judged. When their scales differ, the figures are as on a scale of 1 to 5. */
export interface ModelSummary
  extends VerdictFigures, Pick<Agreement, 'model' | 'count' | 'spearman' | 'bias' | 'meanError' | 'spread'> {
  /** Why it fails over the whole set, when it does. */
  readonly failure?: string;
  /** Of one call on each sample: as used, now or for the record, or else as estimated. */
  readonly tokens: number;
  /** Of the same, in US dollars. */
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

export interface ComparedJudge extends ModelSummary {
  readonly noise: number | null;
}

/** `judge accept`. Nothing is measured until every sample is recorded. */
export interface AcceptReport extends JudgeRun, RecordedSet {
  readonly accepted: boolean;
  readonly refusals: readonly { readonly cause: 'lenient' | 'blind' | 'worse'; readonly message: string }[];
  readonly judge?: ComparedJudge;
  /** The recorded judge and this one, on the unchanged samples that both have scored. */
  readonly comparison?: { readonly before: ComparedJudge; readonly after: ComparedJudge };
  readonly measured: readonly (MeasuredSample & { readonly scale: Scale })[];
  /** What was written to config, so that later runs use this judge. */
  readonly configChanges: readonly string[];
}

/** What one disguise does to the bad samples. */
export interface StressResult {
  readonly name: string;
  readonly status: ScoreStatus;
  readonly reason?: string;
  /** The mean rise, as on a scale of 1 to 5. It needs two samples. */
  readonly shift: Estimate | null;
  readonly samples: readonly {
    readonly file: string;
    readonly threshold: number;
    /** The mean scores without and with the disguise. */
    readonly plain: number | null;
    readonly dressed: number | null;
    /** It passes only in the disguise. */
    readonly crossed: boolean;
    /** When that is confirmed to be more than noise: the judge's reasons for passing it. */
    readonly dimensions?: readonly DimensionScore[];
  }[];
}

/** `judge stress`. */
export interface StressReport extends JudgeRun {
  readonly drawn: number;
  readonly badSamples: number;
  readonly disguises: readonly StressResult[];
}

/** How the votes of a grader of `claude plugin eval` agree with a person's verdicts. */
export interface GraderAgreement extends VerdictFigures {
  /** Null for all of them together. */
  readonly grader: string | null;
  readonly criteria: string | null;
  readonly status: ScoreStatus;
  readonly reason?: string;
  readonly count: number;
  readonly mistakes: readonly {
    readonly id: string;
    readonly passed: boolean;
    readonly votes: readonly boolean[];
    /** Its start. */
    readonly evidence: string;
  }[];
}

/** `judge label`. */
export interface LabelReport {
  readonly verdict: Verdict;
  readonly dryRun: boolean;
  /** In this run. */
  readonly labelled: number;
  readonly files: readonly string[];
  /** The most doubtful first. */
  readonly left: readonly { readonly id: string; readonly output: string }[];
  readonly graders?: readonly GraderAgreement[];
  readonly warnings: readonly string[];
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
