import type { Environment } from '../../core/environment.ts';
import type { Skipped } from '../../core/lint-report.ts';
import type { PluginParts } from '../model.ts';
import type { ProjectReader } from '../project-reader.ts';

export interface Script {
  readonly path: string;
  /** The documents and JSON files that run or bundle it, directly or through other scripts. */
  readonly reachedFrom: ReadonlySet<string>;
}

/** What one plugin runs. */
export interface Programs {
  readonly scripts: readonly Script[];
  readonly skipped: readonly Skipped[];
}

/** Gives each plugin its programs. */
export async function loadPrograms(
  _reader: ProjectReader,
  plugins: readonly PluginParts[],
  _env: Environment,
): Promise<(PluginParts & { readonly programs: Programs })[]> {
  return plugins.map((plugin) => ({ ...plugin, programs: { scripts: [], skipped: [] } }));
}
