import type { Verdict } from './verdict.ts';

export type Severity = 'critical' | 'warning' | 'info';

/** Worst first. */
export const SEVERITIES: readonly Severity[] = ['critical', 'warning', 'info'];

export const isWorse = (a: Severity, b: Severity): boolean => SEVERITIES.indexOf(a) < SEVERITIES.indexOf(b);

/** A stretch of a file. Lines and columns count from 1, and columns in UTF-16 units, as editors count. */
export interface Range {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** Just past the last character. */
  readonly endColumn: number;
}

/** A change to one file that mends a finding. `file` need not be the file of the finding. */
export type FindingFix =
  | { readonly kind: 'edit'; readonly file: string; readonly edits: readonly (Range & { readonly text: string })[] }
  | { readonly kind: 'run-bit' | 'line-ends'; readonly file: string };

/** With no end, it stands for a whole file or folder. */
export interface Location extends Partial<Range> {
  /** Relative to the root, with forward slashes. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The text of that line, or of its part around the column. `column` is where `text` starts. */
  readonly excerpt?: { readonly text: string; readonly column: number };
}

/** How large the thing is that a size rule measured. */
export interface Size {
  readonly count: number;
  readonly unit: 'characters' | 'lines' | 'bytes';
}

export interface Finding extends Location {
  /** A finding about a whole file or folder ends where it starts. */
  readonly endLine: number;
  readonly endColumn: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  /** The next step. */
  readonly help: string;
  /** Why it may be no fault. The config cannot raise the severity of such a finding. */
  readonly doubt?: string;
  readonly size?: Size;
  /** Names this finding from run to run, wherever its line moves in the file. */
  readonly fingerprint: string;
  /** Whether it has a fix. `--fix` leaves out one that would do harm. */
  readonly fixable: boolean;
  /** The change that mends it, unless that would show a credential. */
  readonly fix?: FindingFix;
}

/** What is kept of a finding that was accepted. */
export interface KnownFinding extends Pick<Finding, 'file' | 'rule' | 'severity' | 'message' | 'size' | 'fingerprint'> {
  /** It was carried over from a file of that version. */
  readonly fromVersion?: 1;
}

/** What `--fix` changed in one file, or would change in a dry run. */
export interface FileFix {
  readonly file: string;
  /** The rule of each finding that is mended. */
  readonly rules: readonly string[];
  /** A unified diff, with git's mode lines for a run bit. */
  readonly diff: string;
  readonly written: boolean;
}

/** A check that could not run. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
}

/** A file that was left out on purpose, wholly or in part. It does not change the verdict. */
export interface Unchecked {
  readonly file: string;
  readonly reason: string;
  /** Users get this file, so reports list it among the checks that were skipped. */
  readonly shipped?: true;
}

export interface PluginSummary {
  readonly name: string;
  readonly version?: string;
  /** Relative to the root, with forward slashes. */
  readonly folder: string;
  /** How many of each kind of part it has, of those that were checked. */
  readonly checked: Readonly<Record<string, number>>;
}

export interface LintReport {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  readonly counts: Readonly<Record<Severity, number>>;
  /** How many of each kind of thing were read: `plugins`, `skills` and so on. */
  readonly checked: Readonly<Record<string, number>>;
  /** The name of the root's marketplace. */
  readonly marketplace?: string;
  /** The plugins that were checked, in whole or in part. */
  readonly plugins?: readonly PluginSummary[];
  readonly skipped: readonly Skipped[];
  /** Present when there are any. */
  readonly unchecked?: readonly Unchecked[];
  /** The rules that have findings, by id, with their default severity. */
  readonly rules: Readonly<Record<string, { readonly severity: Severity; readonly why: string }>>;
  /** Findings left out because the known-findings file lists them. */
  readonly known: number;
  /** Findings left out because a comment silences them. */
  readonly suppressed: number;
  /** Findings left out because another part of the report has the same fault. They still count for the verdict. */
  readonly listedElsewhere?: number;
  /** Present with `--fix`. */
  readonly fixes?: readonly FileFix[];
  /** Things to tell the user that are no finding, such as a file that the run wrote. */
  readonly notes: readonly string[];
}

/** What the part of each stage that follows Tier 1 has in common with Tier 1's. */
export type StageReport = Pick<
  LintReport,
  'verdict' | 'findings' | 'counts' | 'skipped' | 'rules' | 'known' | 'suppressed' | 'listedElsewhere'
>;
