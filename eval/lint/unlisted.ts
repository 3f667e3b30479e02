import type { Marketplace, Plugin, Project } from '../loader/model.ts';
import { isWithin } from '../source/paths.ts';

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
