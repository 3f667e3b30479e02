import { MANIFEST_FILE } from '../../core/host/files.ts';
import { SHARED_MANIFEST, type OtherHost } from '../../core/other-hosts/host.ts';
import type { Data } from '../../source/data.ts';
import type { FileTree } from '../../source/file-tree.ts';
import { childPath, isWithin, joinPath } from '../../source/paths.ts';
import { declarePath } from '../declared-paths.ts';
import type { PluginParts } from '../model.ts';
import type { ProjectReader } from '../project-reader.ts';
import { holds, ownFolders } from './own-folders.ts';
import type { HostPath, HostView, ShippedPlugin } from './model.ts';
import { findSkillFiles, readSkills, type SkillFile } from './shipped-skills.ts';

/** A URL, a pattern or a variable, which names no one file. */
const NOT_A_PATH = /^[a-z][a-z+]+:|^git@|[*?{$]/i;

/** Builds what another host would load from the root. */
export function buildView(reader: ProjectReader, host: OtherHost, claudePlugins: readonly PluginParts[]): HostView {
  const { tree } = reader;
  const marketplacePath = host.marketplaces.find((path) => holds(tree, '', path));
  const marketplace = marketplacePath === undefined ? undefined : readJson(reader, host, marketplacePath);
  const sources = marketplace ? sourcesOf(tree, marketplace) : [];
  const listed = sources.filter(({ target }) => target.kind === 'folder');
  const plugins = [
    ...listed.map(({ path, entry }) => loadPlugin(reader, host, path, entry)),
    ...ownFolders(tree, host, claudePlugins)
      .filter((folder) => !listed.some(({ path }) => path === folder))
      .map((folder) => loadPlugin(reader, host, folder)),
  ];
  const facts = host.skills;
  if (!facts) return { host, marketplace, sources, plugins, skills: [] };

  const files =
    plugins.length > 0 || marketplacePath !== undefined
      ? plugins.flatMap((plugin) =>
          skillFolders(host, plugin).flatMap((top) => findSkillFiles(tree, plugin.folder, top, facts)),
        )
      : claudeSkills(claudePlugins);
  const skills = readSkills(reader, files, facts);
  return { host, marketplace, sources, plugins, skills };
}

/** A syntax error is CRITICAL only in a file that a host is seen to refuse. */
const readJson = (reader: ProjectReader, host: OtherHost, path: string): Data | undefined =>
  reader.json(path, host.enforcesManifest ? 'host' : 'data');

/** For a host that only the config names. A project's own skills are not shipped with the plugins beside them. */
function claudeSkills(plugins: readonly PluginParts[]): SkillFile[] {
  const shipped = plugins.filter(({ kind }) => kind !== 'project');
  return (shipped.length > 0 ? shipped : plugins)
    .flatMap(({ documents }) => documents)
    .flatMap(({ kind, file }) => (kind === 'skill' ? { path: file.path, isLinked: false } : []));
}

function sourcesOf(tree: FileTree, marketplace: Data): HostView['sources'] {
  const pluginRoot = joinPath('', marketplace.get('metadata').get('pluginRoot').string ?? '.');
  return marketplace
    .get('plugins')
    .items()
    .flatMap((entry) => {
      const source = entry.get('source');
      const kind = source.get('source').string;
      const data = kind === 'local' ? source.get('path') : kind === 'url' ? source.get('url') : source;
      const written = data.string;
      if (written === undefined || NOT_A_PATH.test(written) || (kind === 'url' && !written.startsWith('./'))) return [];
      // Hosts differ on whether `pluginRoot` comes before a path that starts with a dot.
      const readings = [pluginRoot, ''].map((folder) => declarePath(tree, folder, 'source', data));
      const declared = readings.find(({ target }) => target.kind === 'folder') ?? readings[0];
      return declared ? { ...declared, entry, isIgnored: false } : [];
    });
}

function loadPlugin(reader: ProjectReader, host: OtherHost, folder: string, entry?: Data): ShippedPlugin {
  const { tree } = reader;
  const name = host.manifests.find((path) => holds(tree, folder, path));
  const manifest = name === undefined ? undefined : readJson(reader, host, childPath(folder, name));
  // The Agent Plugins format keeps each component in a fixed place.
  const isPortable = name === SHARED_MANIFEST && manifest?.get('$schema').string?.includes('agent-plugins.org');
  const paths = (isPortable ? [] : host.pathFields).flatMap(
    (field) =>
      (manifest ? field.split('.').reduce((data, key) => data.get(key), manifest) : undefined)
        ?.oneOrMany()
        .flatMap((data): HostPath[] => {
          if (!data.string || NOT_A_PATH.test(data.string)) return [];
          const declared = declarePath(tree, folder, field, data);
          const target = isWithin(folder, declared.path) ? declared.target : ({ kind: 'outside' } as const);
          return [{ ...declared, target, isIgnored: host.pathForm?.regex.test(data.string) === false }];
        }) ?? [],
  );
  return { folder, hasManifest: name !== undefined, manifest, isOwn: name !== MANIFEST_FILE, entry, paths };
}

function skillFolders(host: OtherHost, { folder, manifest, paths }: ShippedPlugin): string[] {
  if (host.enforcesManifest && !manifest) return [];
  const declared = paths.filter(({ field, isIgnored }) => field === 'skills' && !isIgnored);
  if (declared.length === 0) return [childPath(folder, 'skills')];
  return declared.filter(({ target }) => target.kind === 'folder').map(({ path }) => path);
}
