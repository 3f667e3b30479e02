import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import type { LintReport } from '../core/lint-report.ts';
import type { Workspace } from '../loader/workspace.ts';

export interface LintOptions {
  readonly env: Environment;
  readonly skill?: string;
}

export async function lintWorkspace(_workspace: Workspace, _options: LintOptions): Promise<LintReport> {
  throw new UsageError('Tier 1 is not built yet');
}
