import type { Verdict } from './verdict.ts';

export type Severity = 'critical' | 'warning' | 'info';

export interface Location {
  /** Relative to the root, with forward slashes. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** From 1, in UTF-16 units, as editors count. */
  readonly column: number;
  /** The text of that line, or of its part around the column. `column` is where `text` starts. */
  readonly excerpt?: { readonly text: string; readonly column: number };
}

export interface Finding extends Location {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  /** The next step. */
  readonly help: string;
}

/** A check that could not run. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
}

export interface LintReport {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  readonly counts: Readonly<Record<Severity, number>>;
  /** How many of each kind of thing were read: `plugins`, `skills` and so on. */
  readonly checked: Readonly<Record<string, number>>;
  readonly skipped: readonly Skipped[];
}
