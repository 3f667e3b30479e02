import type { Environment } from '../core/environment.ts';
import type { Workspace } from '../loader/workspace.ts';
import type { Case, Suite } from './case.ts';
import { findCaseFiles } from './find-files.ts';
import { casesOf, loadSuites, warnOfEmptySuites } from './load-suites.ts';
import { selectCases, type Filters } from './select.ts';
import { resolveSettings, type GivenSettings, type Settings } from './settings.ts';

export interface PlanOptions extends GivenSettings, Filters {
  /** The only source of keys, and of the `EVAL_` settings. */
  readonly env: Environment;
  /** Where the paths in these options start (default: the root). Those in config and `env` start at the root. */
  readonly cwd?: string;
}

export interface Plan {
  readonly settings: Settings;
  /** All that were loaded, whatever the filters. */
  readonly suites: readonly Suite[];
  readonly cases: readonly Case[];
  readonly warnings: string[];
}

/** Finds, reads, checks and filters the cases. */
export function planCases(workspace: Workspace, options: PlanOptions): Plan {
  const { root, config } = workspace;
  const settings = resolveSettings(options, options.env, config.cases);
  const warnings: string[] = [];
  const base = (options.dataset && options.cwd) ?? root;
  const given = settings.dataset?.length ? { base, paths: settings.dataset } : undefined;
  const suites = loadSuites(
    workspace,
    findCaseFiles(root, given, (message) => warnings.push(message)),
  );
  const cases = selectCases(casesOf(suites), { ...options, tags: settings.tags });
  return { settings, suites, cases, warnings: [...warnings, ...warnOfEmptySuites(suites)] };
}
