import { posix } from 'node:path';
import type { Report } from '../core/report.ts';
import type { Severity } from '../core/lint-report.ts';
import type { FailOn } from '../core/verdict.ts';

export type Detail = 'quiet' | 'normal' | 'verbose';

export interface RenderOptions {
  readonly color: boolean;
  readonly detail: Detail;
  readonly failOn?: FailOn;
  /** The root, seen from the repository's top. Formats that a CI system maps to files put it before each path. */
  readonly rootPath?: string;
  /** For the page: the name of the root's folder, and the commit that is checked out there. */
  readonly checkout?: { readonly folder: string; readonly commit?: string };
}

export type Reporter = (report: Report, options: RenderOptions) => string;

/** Whether a format that people read lists a finding of this severity. */
export const isShown = (severity: Severity, detail: Detail): boolean =>
  severity === 'critical' || detail === 'verbose' || (severity === 'warning' && detail === 'normal');

/** A report's path as a CI system needs it: from the top of the repository. */
export const repositoryPath = (file: string, { rootPath = '' }: RenderOptions): string => posix.join(rootPath, file);
