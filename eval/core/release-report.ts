import type { StageReport } from './lint-report.ts';

/** A hook is named by its event. `file` is any shipped file that belongs to no other part. */
export type PartKind =
  'skill' | 'command' | 'agent' | 'hook' | 'server' | 'option' | 'outputStyle' | 'workflow' | 'monitor' | 'file';

export interface ReleaseChange {
  readonly change: 'added' | 'removed' | 'changed';
  readonly kind: PartKind;
  readonly name: string;
  /** A rename is a removal and an addition that name each other. */
  readonly renamedTo?: string;
  readonly renamedFrom?: string;
  /** A wider grant, a narrower guard, a new required option or a break in a server's tools, in words. */
  readonly cautions?: readonly string[];
}

export interface ReleasedPlugin {
  readonly name: string;
  /** Null for a plugin that follows its commits. */
  readonly version: string | null;
  /** The ref, tag or commit of its last release. Null when it has none. */
  readonly since: string | null;
  /** The version at `since`. */
  readonly lastVersion: string | null;
  readonly changes: readonly ReleaseChange[];
  /** The characters that its skills and agents add to every request. */
  readonly context: { readonly before: number; readonly after: number };
}

export interface ReleaseReport extends StageReport {
  readonly plugins: readonly ReleasedPlugin[];
  /** Why nothing was compared. Only `--all` goes on where nothing can have been released. */
  readonly notCompared?: string;
  readonly notes: readonly string[];
}
