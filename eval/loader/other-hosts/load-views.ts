import type { Config } from '../../core/config.ts';
import { OTHER_HOSTS } from '../../core/other-hosts/registry.ts';
import type { PluginParts } from '../model.ts';
import type { ProjectReader } from '../project-reader.ts';
import type { HostView } from './model.ts';
import { holds, ownFolders } from './own-folders.ts';

/** One for each host that the config names, or else for each whose manifests the root holds. */
export async function loadViews(
  reader: ProjectReader,
  config: Config,
  plugins: readonly PluginParts[],
): Promise<HostView[]> {
  const { tree } = reader;
  const named = config.portability?.hosts;
  const hosts = OTHER_HOSTS.filter((host) =>
    named
      ? named.includes(host.id)
      : host.marketplaces.some((path) => holds(tree, '', path)) || ownFolders(tree, host, plugins).length > 0,
  );
  if (hosts.length === 0) return [];
  const { buildView } = await import('./build-view.ts');
  return hosts.map((host) => buildView(reader, host, plugins));
}
