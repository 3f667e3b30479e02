// What lies outside the usual places. Each SKILL.md and manifest is loaded, or is listed with the reason why not.
import { MANIFEST_FILE, MARKETPLACE_FILE } from '../core/host/files.ts';
import type { Unchecked } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { byCodePoint } from '../core/text.ts';
import { childPath, foldersAbove, parentOf, pathBelow } from '../source/paths.ts';
import { discover, loadMarketplace, pluginsOf } from './discover.ts';
import { SKILL_FILE } from './documents.ts';
import { CheckedSkills, reasonAgainstPlace, REASONS } from './left-out.ts';
import { looseSkills } from './load-loose.ts';
import { loadPlugin } from './load-plugin.ts';
import type { Document, Marketplace, PluginParts, UnloadedFile } from './model.ts';
import type { ProjectReader } from './project-reader.ts';
import { searchRoot, type Search } from './search-root.ts';
import { isGenerated } from './path-hints.ts';

interface Found {
  readonly marketplaces: Marketplace[];
  readonly plugins: PluginParts[];
}

/** What `discover` finds, and the rest. `marketplace` is the root's own. */
export function discoverAll(reader: ProjectReader): Found & { marketplace?: Marketplace; unchecked: Unchecked[] } {
  const { marketplace, plugins: inUsualPlaces } = discover(reader);
  const usual = { marketplaces: marketplace ? [marketplace] : [], plugins: inUsualPlaces };
  const search = searchRoot(reader.tree);
  const { marketplaces, plugins, unchecked: manifests } = loadManifests(reader, search, usual);
  const { loose, unchecked: skills } = loadSkills(reader, search, plugins);
  const closed = search.closed.map((file) => ({ file, reason: REASONS.closed }));
  const parents = groupBy(loose, ({ folder }) => parentOf(folder));
  return {
    marketplace,
    marketplaces,
    plugins: [
      ...withMisplacedSkills(plugins, loose, marketplaces.length > 0),
      ...[...parents].map(([parent, documents]) => looseSkills(reader.folderName(parent), documents)),
    ],
    unchecked: [...manifests, ...skills, ...closed].sort((a, b) => byCodePoint(a.file, b.file)),
  };
}

const named = ({ files }: Search, end: string): string[] => files.filter((path) => `/${path}`.endsWith(`/${end}`));

const skillsOf = (plugins: readonly PluginParts[]): Document[] =>
  plugins.flatMap(({ documents }) => documents.filter(({ kind }) => kind === 'skill'));

/** Marketplaces come first, so that a plugin is loaded with its entry. */
function loadManifests(reader: ProjectReader, search: Search, usual: Found): Found & { unchecked: Unchecked[] } {
  const marketplaces = [...usual.marketplaces];
  const plugins = [...usual.plugins];
  const unchecked: Unchecked[] = [];
  const skillFolders = new Set(skillsOf(plugins).map(({ folder }) => folder));
  for (const file of [...named(search, MARKETPLACE_FILE), ...named(search, MANIFEST_FILE)]) {
    if (reader.jsonFiles.has(file) || reader.tree.unreadable.has(file)) continue;
    const folder = parentOf(parentOf(file));
    const isMarketplace = file.endsWith(MARKETPLACE_FILE);
    const peers = isMarketplace ? marketplaces.map(({ data }) => data) : plugins.map(({ manifest }) => manifest);
    const name = reader.glanceAtJson(file)?.get('name').string;
    const isCopy = name !== undefined && peers.some((peer) => peer?.get('name').string === name);
    const reason = reasonAgainstPlace(folder, skillFolders, search.repositories) ?? (isCopy && REASONS.copy);
    if (reason) {
      unchecked.push({ file, reason });
      continue;
    }
    const marketplace = isMarketplace ? loadMarketplace(reader, folder) : undefined;
    if (marketplace) marketplaces.push(marketplace);
    const added = isMarketplace ? pluginsOf(reader, marketplace) : [loadPlugin(reader, folder)];
    // The root may have loaded a plugin already, without knowing its entry.
    const isReplaced = (old: PluginParts) =>
      old.kind === 'plugin' && !old.entry && added.some((plugin) => plugin.folder === old.folder);
    plugins.splice(0, plugins.length, ...plugins.filter((old) => !isReplaced(old)), ...added);
    for (const skill of skillsOf(added)) skillFolders.add(skill.folder);
  }
  return { marketplaces, plugins, unchecked };
}

function loadSkills(
  reader: ProjectReader,
  search: Search,
  plugins: readonly PluginParts[],
): { loose: Document[]; unchecked: Unchecked[] } {
  const { tree } = reader;
  const skills = skillsOf(plugins);
  // A skill may have been loaded through a link.
  const loaded = new Set(
    skills.flatMap(({ file }) => {
      const entry = tree.find(file.path);
      return entry.kind === 'file' ? [file.path, entry.real] : file.path;
    }),
  );
  const rest = named(search, SKILL_FILE).filter((path) => !loaded.has(path) && !tree.unreadable.has(path));
  const loose: Document[] = [];
  const unchecked: Unchecked[] = [];
  if (rest.length === 0) return { loose, unchecked };

  const checked = new CheckedSkills(tree, skills);
  const skillFolders = new Set(skills.map(({ folder }) => folder));
  const unloaded = new Set(plugins.flatMap((plugin) => plugin.unloaded.map(({ path }) => path)));
  // Skills that no plugin loads form a collection, whose members all lie equally deep.
  const depthOf = (file: string) => file.split('/').length;
  const isPlain = (file: string) =>
    !isGenerated(file) && !reasonAgainstPlace(parentOf(file), skillFolders, search.repositories);
  const depths = new Set(rest.filter((file) => isPlain(file) && !unloaded.has(file)).map(depthOf));
  // An original is more likely in plain sight.
  for (const file of rest.toSorted((a, b) => Number(isGenerated(a)) - Number(isGenerated(b)))) {
    const reason =
      reasonAgainstPlace(parentOf(file), skillFolders, search.repositories, depths.has(depthOf(file))) ??
      (unloaded.has(file) ? REASONS.unloaded : checked.reasonAgainst(file));
    if (reason) unchecked.push({ file, reason });
    for (const skill of reason ? [] : reader.document('skill', file)) {
      loose.push(skill);
      checked.add(skill);
      skillFolders.add(skill.folder);
    }
  }
  return { loose, unchecked };
}

/** Gives each plugin the skills that lie in its own folder, where the host does not look. */
function withMisplacedSkills(
  plugins: readonly PluginParts[],
  loose: readonly Document[],
  inMarketplace: boolean,
): PluginParts[] {
  const folders = new Set(plugins.filter(({ kind }) => kind === 'plugin').map(({ folder }) => folder));
  const owned = groupBy(loose, (skill) => foldersAbove(skill.folder).find((folder) => folders.has(folder)) ?? '..');
  return plugins.map((plugin) => {
    const { kind, folder, manifest, entry, declaredPaths } = plugin;
    // Only what is installed as a plugin can lack them.
    if (kind !== 'plugin' || !(entry || (manifest && !(inMarketplace && folder === '')))) return plugin;
    if (declaredPaths.some(({ field }) => field === 'skills')) return plugin;
    const hasNone = skillsOf([plugin]).length === 0;
    const misplaced = (owned.get(folder) ?? [])
      .filter((skill) => skill.fields.get('description').exists && !isGenerated(pathBelow(folder, skill.file.path)))
      .filter((skill) => hasNone || parentOf(skill.folder) === folder)
      .map(({ file, name }): UnloadedFile => {
        const expected = childPath(folder, `skills/${name}/${SKILL_FILE}`);
        return { path: file.path, reason: { kind: 'misplaced', expected }, isChecked: true };
      });
    return { ...plugin, unloaded: [...plugin.unloaded, ...misplaced] };
  });
}
