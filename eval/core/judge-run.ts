import type { Verdict } from './verdict.ts';

/** Why a run made fewer calls than it planned. */
export interface Stop {
  /** `unavailable`: no key, SDK or program. `rejected`: the plan is over the hard cap. `provider`: a bad key, say. */
  readonly cause: 'unavailable' | 'rejected' | 'cap' | 'provider' | 'interrupted';
  readonly message: string;
}

/** `default`: none was sent, and the server did not say what it used. */
export type Temperature = number | 'default';

/** What every section that calls a judge reports. */
export interface JudgeRun {
  readonly verdict: Verdict;
  /** `dry-run` when no request was made, whether by `--dry-run` or for the reason in `stopped`. */
  readonly mode: 'live' | 'dry-run';
  readonly provider: string;
  /** The default model. Each sample names its own, which an override may change. */
  readonly model: string;
  /** The models that really answered. */
  readonly answeredBy: readonly string[];
  /** The temperatures that the replies were sampled at. A judge of your own may not say. */
  readonly temperatures?: readonly Temperature[];
  /** Requests made, retries included. */
  readonly calls: number;
  readonly tokens: { readonly estimated: number; readonly used: number; readonly soft: number; readonly hard: number };
  /** US dollars at list prices. Absent when a model's price is not known. */
  readonly cost?: { readonly estimated: number; readonly used: number };
  readonly stopped?: Stop;
  /** These never change the exit code. */
  readonly warnings: readonly string[];
}

/** `error`: the judge gave no usable reply. `skipped`: the run ended, or made no request, before there was a verdict. */
export type ScoreStatus = 'pass' | 'fail' | 'error' | 'skipped';

export interface DimensionScore {
  /** `D1`, `D2` and so on. */
  readonly id: string;
  readonly name: string;
  readonly score: number;
  /** The judge's words. */
  readonly reason: string;
}

/** The range of a rubric's scores. Pass or fail is 0 to 1 in whole numbers. */
export interface Scale {
  readonly low: number;
  readonly high: number;
  /** Whether the judge gives whole numbers only. */
  readonly whole: boolean;
}
