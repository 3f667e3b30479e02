// What `--release` hands to its rules.
import type { Location } from '../../../core/lint-report.ts';
import type { PartKind, ReleaseChange } from '../../../core/release-report.ts';
import type { Data } from '../../../source/data.ts';

export interface ReleaseEvidence {
  readonly plugins: readonly Comparison[];
  /** The plugins that have left the marketplace, with no word in `renames`. */
  readonly dropped: readonly string[];
}

interface Release {
  /** A ref, a tag or a whole commit id. */
  readonly ref: string;
  readonly version?: string;
}

export interface ChangedFile {
  /** From the plugin's folder. */
  readonly path: string;
  /** Whether the plugin uses it. `likely`: it lies beside code that runs, or a component seems to name it. */
  readonly use: 'sure' | 'likely' | 'unknown';
}

/** A change that users should hear of. */
export interface Caution {
  readonly cause: 'grant' | 'guard' | 'option' | 'tool';
  readonly kind: PartKind;
  readonly name: string;
  readonly at: Location;
  /** Completes "the skill …". */
  readonly text: string;
  readonly doubt?: string;
}

/** One plugin beside its last release. */
export interface Comparison {
  readonly name: string;
  /** The string that the host goes by, in plugin.json or else the marketplace entry. */
  readonly version?: Data;
  readonly since?: Release;
  readonly files: readonly ChangedFile[];
  readonly changes: readonly ReleaseChange[];
  readonly cautions: readonly Caution[];
  readonly context: { readonly before: number; readonly after: number };
  /** What users could call at `since`, and now cannot. */
  readonly gone: readonly ReleaseChange[];
  readonly isPatch: boolean;
  /** An earlier release that had this version and other files. */
  readonly sameVersion?: Release;
  /** The version before this one, when it is higher. */
  readonly higherVersion?: string;
  /** The marketplace's `ref` or `sha`, when that holds users at `since`. */
  readonly pin?: Data;
}
