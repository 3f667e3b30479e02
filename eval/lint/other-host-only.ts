// Folders that have a manifest for another host, and none for Claude Code.
import type { Project } from '../loader/model.ts';
import { childPath, isWithin } from '../source/paths.ts';
import type { RawFinding } from './findings.ts';

/** The rules on what each host reads in its own way: hooks, variables and fields. */
const HOST_RULES = /hook|matcher|variable|argument|inline-command|^unknown-(?:field|tool|model)$/;

/** What Claude Code would make of a plugin that is offered only to other hosts harms nobody. */
export function lowerForOtherHosts({ plugins, shipments }: Project): (finding: RawFinding) => RawFinding {
  const shipped = shipments.flatMap((shipment) => shipment.plugins).filter(({ manifest, isOwn }) => manifest && isOwn);
  const foreign = plugins.filter(
    ({ kind, folder, manifest, entry }) =>
      kind === 'plugin' && !manifest && !entry && shipped.some((each) => each.folder === folder),
  );
  return (finding) => {
    const { rule, file, severity, help } = finding;
    if (severity === 'info' || !foreign.some(({ folder }) => isWithin(folder, file))) return finding;
    const isClaudes = plugins.some(
      (plugin) =>
        !foreign.includes(plugin) &&
        isWithin(plugin.kind === 'project' ? childPath(plugin.folder, '.claude') : plugin.folder, file),
    );
    if (isClaudes || !HOST_RULES.test(rule) || rule === 'missing-hook-script') return finding;
    return { ...finding, severity: 'info', help: `${help} (this matters once the plugin is offered to Claude Code)` };
  };
}
