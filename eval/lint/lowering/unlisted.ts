// Plugins that their marketplace does not offer.
import { MANIFEST_FILE } from '../../core/host/files.ts';
import type { Marketplace, Plugin, Project } from '../../loader/model.ts';
import { childPath, isWithin } from '../../source/paths.ts';
import type { Lowering } from './lowering.ts';

/** What is a plugin's own in a folder that it shares with a marketplace. */
const OWN_PLACES = [MANIFEST_FILE, 'skills', 'commands', 'agents', 'output-styles', 'hooks', '.mcp.json', '.lsp.json'];
const NOTE = 'this is CRITICAL once the marketplace lists the plugin';

/** The marketplace around a plugin, when it has no entry for it. */
export function marketplaceWithout(plugin: Plugin, { marketplaces }: Project): Marketplace | undefined {
  const { name, folder, entry, manifest } = plugin;
  const market = marketplaces.findLast((each) => isWithin(each.folder, folder));
  // A marketplace with no list at all has a finding of its own.
  if (!market || entry || !manifest || !Array.isArray(market.data.get('plugins').value)) return undefined;
  // An entry may fetch the plugin from this same repository by URL.
  const entries = marketplaces.flatMap(({ data }) => data.get('plugins').items());
  return entries.some((each) => each.get('name').string === name) ? undefined : market;
}

const runs = ({ programs }: Plugin, file: string): boolean => programs.scripts.some(({ path }) => path === file);

/** That anyone installs an unlisted plugin is a guess, so a fault in files that are only its own is not CRITICAL. */
export const unlisted: Lowering = (project) => {
  const strangers = project.plugins.filter((plugin) => marketplaceWithout(plugin, project));
  const unoffered = strangers.filter((plugin) => {
    const sources = marketplaceWithout(plugin, project)?.sources ?? [];
    // Where every source is wrong, each may be meant for one of these plugins.
    return (
      sources.some(({ target }) => target.kind === 'folder') ||
      (sources.length > 0 && strangers.length > sources.length)
    );
  });
  const others = project.plugins.filter((plugin) => !unoffered.includes(plugin));
  const isOwn = (plugin: Plugin, file: string) =>
    project.marketplaces.some(({ folder }) => folder === plugin.folder)
      ? runs(plugin, file) || OWN_PLACES.some((place) => isWithin(childPath(plugin.folder, place), file))
      : isWithin(plugin.folder, file);
  const isUsed = (plugin: Plugin, file: string) =>
    (plugin.kind === 'plugin' && isWithin(plugin.folder, file)) ||
    runs(plugin, file) ||
    plugin.documents.some((document) => document.file.path === file);
  const isUnoffered = (file: string) =>
    unoffered.some((plugin) => isOwn(plugin, file)) && !others.some((plugin) => isUsed(plugin, file));
  return ({ severity, file, help }) =>
    severity === 'critical' && isUnoffered(file) ? { severity: 'warning', help: `${help} (${NOTE})` } : undefined;
};
