import type { Verdict } from './verdict.ts';

export interface InitFile {
  readonly file: string;
  /** In a dry run, what would be done. An `extended` file keeps all that it held. */
  readonly action: 'created' | 'extended' | 'kept';
  /** What was written there, or why nothing was. */
  readonly holds: string;
}

export interface InitReport {
  readonly verdict: Verdict;
  readonly dryRun: boolean;
  readonly files: readonly InitFile[];
  readonly warnings: readonly string[];
  /** What the maintainer does next, in order. */
  readonly next: readonly string[];
}
