import type { DriftReport } from '../core/drift-report.ts';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import type { Workspace } from '../loader/workspace.ts';

export interface DriftOptions {
  readonly env: Environment;
  readonly dryRun?: boolean;
}

export async function checkDrift(_workspace: Workspace, _options: DriftOptions): Promise<DriftReport> {
  throw new UsageError('Tier 2 is not built yet');
}
