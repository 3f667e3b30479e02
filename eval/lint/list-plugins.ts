import type { LintReport } from '../core/lint-report.ts';
import type { Project } from '../loader/model.ts';
import { isWithin } from '../source/paths.ts';
import { takeInventory } from './inventory.ts';
import type { Scope } from './scope.ts';

/** Names the marketplace and each plugin that a run checked. */
export function listPlugins(project: Project, inScope: Scope): Pick<LintReport, 'marketplace' | 'plugins'> {
  const marketplace = project.marketplace?.data.get('name')?.string;
  const plugins = project.plugins.flatMap((plugin) => {
    if (plugin.kind !== 'plugin') return [];
    const alone = {
      ...project,
      plugins: [plugin],
      marketplaces: [],
      calibration: undefined,
      json: [],
      validData: project.validData.filter((path) => isWithin(plugin.folder, path)),
    };
    const counts = Object.entries(takeInventory(alone, inScope)).filter(([, count]) => count > 0);
    if (counts.length === 0) return [];
    const version = plugin.manifest?.get('version')?.string ?? plugin.entry?.get('version')?.string;
    const checked = Object.fromEntries(counts.filter(([kind]) => kind !== 'plugins'));
    return { name: plugin.name, ...(version && { version }), folder: plugin.folder || '.', checked };
  });
  return { ...(marketplace && { marketplace }), plugins };
}
