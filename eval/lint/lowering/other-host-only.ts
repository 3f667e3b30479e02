// Folders that have a manifest for another host, and none for Claude Code.
import { childPath, isWithin } from '../../source/paths.ts';
import type { Lowering } from './lowering.ts';

/** What Claude Code would make of a plugin that is offered only to other hosts harms nobody. */
export const forOtherHostsOnly: Lowering = ({ plugins, shipments }) => {
  const shipped = shipments.flatMap((shipment) => shipment.plugins).filter(({ manifest, isOwn }) => manifest && isOwn);
  const foreign = plugins.filter(
    ({ kind, folder, manifest, entry }) =>
      kind === 'plugin' && !manifest && !entry && shipped.some((each) => each.folder === folder),
  );
  const isClaudes = (file: string) =>
    plugins.some(
      (plugin) =>
        !foreign.includes(plugin) &&
        isWithin(plugin.kind === 'project' ? childPath(plugin.folder, '.claude') : plugin.folder, file),
    );
  return ({ file, help }, { variesByHost }) =>
    variesByHost && foreign.some(({ folder }) => isWithin(folder, file)) && !isClaudes(file)
      ? { severity: 'info', help: `${help} (this matters once the plugin is offered to Claude Code)` }
      : undefined;
};
