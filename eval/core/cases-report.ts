import type { ScoreStatus } from './judge-run.ts';
import type { Severity } from './lint-report.ts';
import type { Verdict } from './verdict.ts';

/** `error`: the target or a check gave no answer. `skipped`: the case was not run to its end. */
export type CaseStatus = ScoreStatus;

export type SuiteFormat = 'jsonl' | 'json' | 'yaml';

/** The judge of a `judge: llm` check when there is no model to ask. */
export const STUB_JUDGE = 'stub';

export interface CaseResult {
  readonly id: string;
  readonly status: CaseStatus;
  /** Why the status is not `pass`. */
  readonly failures: readonly string[];
  readonly suite: string;
  readonly file: string;
  readonly line: number;
  /** Only `critical` cases count in the pass rate. */
  readonly severity: Severity;
  /** A target's name, `recorded` for a recorded reply, or `document`. */
  readonly target: string;
  /** The time of the target, or of the judge. */
  readonly durationMs: number;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly turns?: number;
  /** US dollars, when the target reports it. */
  readonly cost?: number;
  /** The start of the target's output, when the case did not pass. */
  readonly output?: string;
  /** The model that judged it, or `stub`. */
  readonly judge?: string;
  /** The judge's score, from 0 to 1. */
  readonly score?: number;
  /** Its status in the run before, when that differs and neither run skipped it. */
  readonly previous?: CaseStatus;
}

export interface CaseTally {
  readonly counts: Readonly<Record<CaseStatus, number>>;
  /** The share of the critical cases that passed, skipped ones included. Null when there is none. */
  readonly passRate: number | null;
  readonly durationMs: number;
  /** US dollars. Absent when nothing reported a cost. */
  readonly cost?: number;
}

/** Why a run ended before its last case. */
export interface CasesStop {
  readonly cause: 'cap' | 'fail-fast' | 'interrupted';
  readonly message: string;
}

export interface CasesReport extends CaseTally {
  readonly verdict: Verdict;
  readonly minPassRate: number;
  readonly tokens: { readonly used: number; readonly hard: number };
  readonly suites: readonly (CaseTally & { readonly name: string; readonly file: string })[];
  readonly results: readonly CaseResult[];
  readonly stopped?: CasesStop;
  /** Says that no model or service was tested, when cases went to the echo target. */
  readonly notice?: string;
  /** As `2/4`. */
  readonly shard?: string;
  /** The trace's file, when one was written. */
  readonly trace?: string;
  /** These never change the exit code. */
  readonly warnings: readonly string[];
}

/** `cases list` and `cases validate`: what would run. Nothing did. */
export interface CaseListReport {
  readonly verdict: Verdict;
  readonly suites: readonly {
    readonly name: string;
    readonly file: string;
    readonly format: SuiteFormat;
    readonly module?: string;
    readonly cases: readonly { readonly id: string; readonly line: number; readonly tags: readonly string[] }[];
  }[];
  /** The skills and modules that have no suite. */
  readonly uncovered: readonly { readonly kind: 'skill' | 'module'; readonly name: string; readonly path: string }[];
  readonly warnings: readonly string[];
}
