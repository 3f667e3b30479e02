import { MANIFEST_FILE, MARKETPLACE_FILE } from '../core/host/files.ts';
import type { FileTree } from '../source/file-tree.ts';
import { childPath, joinPath, nameOf, parentOf } from '../source/paths.ts';
import { declarePath } from './declared-paths.ts';
import { isClosedAtRoot, SKILL_FILE } from './documents.ts';
import { loadBareSkills, loadClaudeFolder } from './load-loose.ts';
import { loadPlugin } from './load-plugin.ts';
import type { Marketplace, PluginParts } from './model.ts';
import type { ProjectReader } from './project-reader.ts';

/** The folder from which an entry's source starts. Only a bare name starts from the marketplace's `pluginRoot`. */
export const pluginRootOf = (source: string, pluginRoot = '.'): string =>
  source.startsWith('.') ? '' : joinPath('', pluginRoot);

/** Works out what the root is, which may be several things at once, and loads each. */
export function discover(reader: ProjectReader): { marketplace?: Marketplace; plugins: PluginParts[] } {
  const { tree } = reader;
  if (reader.folderName('') === '.claude') return { plugins: [loadClaudeFolder(reader, '', false)] };

  const marketplace = loadMarketplace(reader);
  const sources = sourcesOf(marketplace);
  const listed = new Set(sources.map(({ path }) => path));
  const folders = new Set([...listed, ...pluginFolders(tree, listed)]);
  // A link to another of these folders is the same plugin.
  const homeOf = (folder: string) => {
    const entry = tree.find(folder);
    return entry.kind === 'folder' && folders.has(entry.real) ? entry.real : folder;
  };
  const plugins = sources.map(({ path, entry }) => loadPlugin(reader, homeOf(path), entry));
  for (const folder of folders) {
    if (homeOf(folder) === folder && !plugins.some((plugin) => plugin.folder === folder))
      plugins.push(loadPlugin(reader, folder));
  }
  const hasClaudeFolder = tree.isFolder('.claude');
  if (plugins.length === 0 && looksLikePlugin(tree, '', hasClaudeFolder)) plugins.push(loadPlugin(reader, ''));
  if (plugins.length === 0) plugins.push(loadBareSkills(reader));
  if (hasClaudeFolder) {
    const rootIsPlugin = plugins.some(({ kind, folder }) => kind === 'plugin' && folder === '');
    plugins.push(loadClaudeFolder(reader, '.claude', !rootIsPlugin));
  }
  return { marketplace, plugins: plugins.filter((plugin) => plugin.kind === 'plugin' || holdsAnything(plugin)) };
}

const holdsAnything = ({ documents, settings, mcpServers, unloaded }: PluginParts): boolean =>
  [documents, settings, mcpServers, unloaded].some((parts) => parts.length > 0);

const sourcesOf = (marketplace: Marketplace | undefined) =>
  (marketplace?.sources ?? []).filter(({ target }) => target.kind === 'folder');

export const pluginsOf = (reader: ProjectReader, marketplace: Marketplace | undefined): PluginParts[] =>
  sourcesOf(marketplace).map(({ path, entry }) => loadPlugin(reader, path, entry));

export function loadMarketplace(reader: ProjectReader, folder = ''): Marketplace | undefined {
  const data = reader.json(childPath(folder, MARKETPLACE_FILE));
  if (!data) return undefined;
  const pluginRoot = data.get('metadata').get('pluginRoot').string;
  const sources = data
    .get('plugins')
    .items()
    .flatMap((entry) => {
      const source = entry.get('source');
      if (source.string === undefined) return [];
      const base = joinPath(folder, pluginRootOf(source.string, pluginRoot));
      return { ...declarePath(reader.tree, base, 'source', source), entry };
    });
  const missing = sources.filter(({ target }) => target.kind === 'missing');
  const atRoot = missing.filter(({ written }) => reader.tree.isFolder(joinPath('', written)));
  return { folder, data, sources, sourcesAtRoot: folder === '' ? [] : atRoot };
}

/** Any program may have a marketplace.json, so it counts only with a name and a list of plugins. */
export function findMisplacedMarketplace(reader: ProjectReader): string | undefined {
  const path = nameOf(MARKETPLACE_FILE);
  if (!reader.tree.isFile(path) || reader.tree.find(MARKETPLACE_FILE).kind !== 'missing') return undefined;
  const data = reader.glanceAtJson(path);
  return data?.get('name').exists && data.get('plugins').items().length > 0 ? path : undefined;
}

/** Folders with a manifest: the root, and those where a repository keeps its plugins. */
function pluginFolders(tree: FileTree, listed: ReadonlySet<string>): string[] {
  const hasManifest = (folder: string) => {
    const entry = tree.find(childPath(folder, MANIFEST_FILE));
    return tree.isFolder(folder) && (entry.kind !== 'missing' || entry.spelling !== undefined);
  };
  if (hasManifest('') && !tree.isFile(MARKETPLACE_FILE)) return [''];
  const parents = new Set(['', 'plugins', ...[...listed].map(parentOf)]);
  const children = [...parents].flatMap((parent) =>
    tree
      .list(parent)
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .map((name) => childPath(parent, name))
      .filter((folder) => !isClosedAtRoot(tree, folder)),
  );
  return ['', ...children].filter(
    (folder) => hasManifest(folder) || (folder === 'plugin' && looksLikePlugin(tree, folder, false)),
  );
}

/** The manifest is optional. In a project, `agents/` and `commands/` are as likely to hold the project's own code. */
function looksLikePlugin(tree: FileTree, folder: string, inProject: boolean): boolean {
  const inside = (path: string) => childPath(folder, path);
  // Each subfolder is walked from its own top, since a skill that is ignored still makes a plugin.
  const holds = (name: string, file: RegExp) =>
    tree
      .list(inside(name))
      .map((child) => inside(`${name}/${child}`))
      .some((path) => (tree.isFolder(path) ? tree.walk(path) : [path]).some((each) => file.test(each)));
  if (tree.isFile(inside(SKILL_FILE))) return folder !== '';
  if (tree.isFile(inside('hooks/hooks.json')) || tree.isFile(inside('.lsp.json'))) return true;
  if (holds('skills', inProject ? /\/skill\.md$/i : /\.md$/i) || holds('.claude-plugin', /\.md$|hooks\.json$/))
    return true;
  if (inProject) return false;
  return (
    tree.isFile(inside('.mcp.json')) || ['commands', 'agents', 'output-styles'].some((name) => holds(name, /\.md$/))
  );
}
