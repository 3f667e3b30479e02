import type { Location, Severity, Size } from '../core/lint-report.ts';
import type { Plugin, Project } from '../loader/model.ts';
import type { Edit } from '../source/edit.ts';

/** A change to one file that is certainly right. `file` need not be the file of the finding. */
export type Fix =
  | { readonly kind: 'edit'; readonly file: string; readonly edits: readonly Edit[] }
  | { readonly kind: 'run-bit' | 'line-ends'; readonly file: string };

export interface Problem {
  readonly at: Location;
  readonly message: string;
  /** The next step. */
  readonly help: string;
  /** For a case that is milder or worse than the rule's usual one. */
  readonly severity?: Severity;
  /** Why it may be no fault, such as "the text may warn against it". It is then INFO, unless `severity` is given. */
  readonly doubt?: string;
  /** What a size rule measured. A known size may grow only a little. */
  readonly size?: Size;
  readonly fix?: Fix;
  /** The line that the fingerprint is made from, when it is not that of `at`. */
  readonly knownBy?: Location;
  /** For a stage's rule: the findings of Tier 1 that would be about the same fault. Only one of the two is shown. */
  readonly sameAs?: readonly SameFault[];
}

export interface SameFault {
  readonly rules: readonly string[];
  /** With no lines, a whole file. */
  readonly places: readonly { readonly file: string; readonly line?: number; readonly endLine?: number }[];
  /** A finding that quotes names counts only if the stage's message has one of them. */
  readonly byName?: boolean;
}

/**
 * Files by path, laid over a plugin named `demo` that has only a manifest. An object is written as JSON. Text that
 * starts with `#!` gets the run bit, unless its path ends in ` (no run bit)`. Text that starts with `-> ` is a link.
 * The path `.git/` makes the folder a repository with no commit.
 */
export type Example = Readonly<Record<string, string | object>>;

/** What is known once the rules on the plugins have run. */
interface Run {
  readonly project: Project;
  readonly ruleIds: readonly string[];
  readonly unusedSuppressions: readonly { readonly rule: string; readonly at: Location }[];
}

interface RuleText {
  /** Names the defect. */
  readonly id: string;
  readonly severity: Severity;
  /** What goes wrong, in a sentence or two. */
  readonly why: string;
  /** Has this rule's finding. */
  readonly bad: Example;
  /** Has no finding at all. */
  readonly good: Example;
}

/** The flag that runs a stage, and the name of its part of the report. */
export type StageName = 'release' | 'probe';

/** Reads what a stage gathered, and so runs only with that stage. */
export interface StageRule<Evidence> extends RuleText {
  readonly stage: StageName;
  /** The releases so far, oldest first, for examples that are compared with them. */
  readonly released?: readonly Example[];
  checkEvidence(evidence: Evidence, project: Project): Iterable<Problem>;
}

/** Rules do no I/O and keep no state. Most look at one plugin at a time; some see the root once, or the finished run. */
export type Rule =
  | StageRule<never>
  | (RuleText & { readonly stage?: undefined } & (
        | { check(plugin: Plugin, project: Project): Iterable<Problem> }
        | { checkProject(project: Project): Iterable<Problem> }
        | { checkRun(run: Run): Iterable<Problem> }
      ));
