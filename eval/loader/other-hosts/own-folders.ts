import { MANIFEST_FILE } from '../../core/host/files.ts';
import { SHARED_MANIFEST, type OtherHost } from '../../core/other-hosts/host.ts';
import type { FileTree } from '../../source/file-tree.ts';
import { childPath } from '../../source/paths.ts';
import type { PluginParts } from '../model.ts';

/** Asks first for the listing, which is at hand, so that a folder with no such file costs next to nothing. */
export const holds = (tree: FileTree, folder: string, path: string): boolean =>
  tree.list(folder).includes(path.split('/', 1)[0] ?? '') && tree.isFile(childPath(folder, path));

/** The folders with a manifest that only this host reads: the root, the plugins, and those in a folder of plugins. */
export function ownFolders(tree: FileTree, host: OtherHost, plugins: readonly PluginParts[]): string[] {
  const own = host.manifests.filter((path) => path !== MANIFEST_FILE && path !== SHARED_MANIFEST);
  const parents = tree.list('').filter((name) => name === 'plugins' || name.includes(host.id));
  const children = parents.flatMap((parent) => tree.list(parent).map((name) => childPath(parent, name)));
  return [...new Set(['', ...plugins.map(({ folder }) => folder), ...children])].filter((folder) =>
    own.some((path) => holds(tree, folder, path)),
  );
}
