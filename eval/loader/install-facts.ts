import { lfsTestOf } from '../source/git-lfs.ts';
import { childPath, foldersAbove } from '../source/paths.ts';
import type { InstallFacts, PluginParts } from './model.ts';
import { readPackageInstall } from './packages.ts';
import type { ProjectReader } from './project-reader.ts';

/** Only a plugin is installed. */
export function loadInstallFacts(reader: ProjectReader, { kind, folder, documents }: PluginParts): InstallFacts {
  if (kind !== 'plugin') return { lfsFiles: [] };
  const { tree } = reader;
  const packages = readPackageInstall(tree, folder);
  // A walk costs time, and hardly any plugin needs it.
  const usesLfs = [
    ...new Set([childPath(folder, '.'), ...documents.map(({ file }) => file.path)].flatMap(foldersAbove)),
  ].some((each) => tree.glance(childPath(each, '.gitattributes'))?.text.includes('filter=lfs'));
  return {
    packages,
    packageJson: packages && reader.json(childPath(folder, 'package.json'), 'data'),
    hasNodeModules: tree.isFolder(childPath(folder, 'node_modules')),
    lfsFiles: usesLfs ? tree.walk(folder).filter(lfsTestOf(tree)) : [],
  };
}
