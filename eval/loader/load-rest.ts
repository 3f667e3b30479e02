// What lies outside the usual places. Each SKILL.md and manifest is loaded, or is listed with the reason why not.
import type { Unchecked } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { byCodePoint } from '../core/text.ts';
import { childPath, foldersAbove, nameOf, parentOf, pathBelow } from '../source/paths.ts';
import { loadMarketplace, MARKETPLACE_FILE, pluginsOf } from './discover.ts';
import { SKILL_FILE } from './documents.ts';
import { looseSkills } from './load-loose.ts';
import { loadPlugin, MANIFEST_FILE } from './load-plugin.ts';
import type { Document, Marketplace, PluginParts, Stray } from './model.ts';
import type { ProjectReader } from './project-reader.ts';
import { searchRoot } from './search-root.ts';
import { isDraft, isSample } from './set-aside.ts';

const REASONS = {
  sample: 'in a folder of tests, examples or templates',
  draft: 'in a folder of drafts or retired work',
  installed: 'an installed or built copy',
  repository: 'in another repository; lint that as a root',
  hidden: "in another program's hidden folder",
  inSkill: 'a file of another skill',
  copy: 'a copy or translation of one that was checked',
  stray: 'not loaded by the host from where it is',
  link: 'a link that leads to no file in the root',
  closed: 'a folder that could not be searched in full',
};

const INSTALLED = /(^|\/)(vendor|third[-_]party|dist|build|plugins\/(cache|marketplaces)|\.claude\/worktrees)\//;
const HIDDEN = /(^|\/)\.(?!(claude|claude-plugin|agents|curated)\/)[^/]+\//;

interface Found {
  readonly marketplaces: Marketplace[];
  readonly plugins: PluginParts[];
}

/** Adds to what `discover` found. */
export function loadRest(reader: ProjectReader, known: Found): Found & { unchecked: Unchecked[] } {
  const { tree } = reader;
  const { files, repositories, closed } = searchRoot(tree);
  const marketplaces = [...known.marketplaces];
  const plugins = [...known.plugins];
  const unchecked: Unchecked[] = closed.map((file) => ({ file, reason: REASONS.closed }));
  const named = (end: string) => files.filter((path) => `/${path}`.endsWith(`/${end}`));

  let skillFolders = new Set(skillsOf(plugins).map(({ folder }) => folder));
  /** `folder` is that of the skill or plugin. Its own name says little: a skill may be called `test`. */
  const reasonAgainst = (folder: string): string | undefined => {
    const above = `${parentOf(folder)}/`;
    const line = foldersAbove(folder);
    if (line.some((each) => skillFolders.has(each))) return REASONS.inSkill;
    if (isSample(above) || /^_?(skill-|plugin-)?template(-skill|-plugin)?$/i.test(nameOf(folder)))
      return REASONS.sample;
    if (isDraft(folder)) return REASONS.draft;
    if (INSTALLED.test(above)) return REASONS.installed;
    if (repositories.some((each) => each === folder || line.includes(each))) return REASONS.repository;
    return HIDDEN.test(`${folder}/`) ? REASONS.hidden : undefined;
  };

  for (const file of [...named(MARKETPLACE_FILE), ...named(MANIFEST_FILE)]) {
    if (reader.jsonFiles.has(file) || tree.unreadable.has(file)) continue;
    const folder = parentOf(parentOf(file));
    const isMarketplace = file.endsWith(MARKETPLACE_FILE);
    const names = isMarketplace
      ? marketplaces.map(({ data }) => data.get('name').string)
      : plugins.map(({ manifest }) => manifest?.get('name').string);
    const name = reader.glanceAtJson(file)?.get('name').string;
    const reason = reasonAgainst(folder) ?? (name !== undefined && names.includes(name) ? REASONS.copy : undefined);
    if (reason) {
      unchecked.push({ file, reason });
      continue;
    }
    const marketplace = isMarketplace ? loadMarketplace(reader, folder) : undefined;
    if (marketplace) marketplaces.push(marketplace);
    const taken = new Set(plugins.filter(({ kind }) => kind === 'plugin').map((plugin) => plugin.folder));
    const added = isMarketplace ? pluginsOf(reader, marketplace) : [loadPlugin(reader, folder)];
    plugins.push(...added.filter((plugin) => !taken.has(plugin.folder)));
    skillFolders = new Set(skillsOf(plugins).map((skill) => skill.folder));
  }

  const skills = skillsOf(plugins);
  const loaded = new Set(skills.map(({ file }) => file.path));
  const namesakes = groupBy(skills, ({ folder }) => nameOf(folder));
  const texts = new Set(skills.map(({ file }) => file.text));
  const strays = new Set(plugins.flatMap((plugin) => plugin.strays.map(({ path }) => path)));
  const loose: Document[] = [];
  const reasonAgainstSkill = (path: string): string | undefined => {
    const folder = parentOf(path);
    const reason = reasonAgainst(folder) ?? (strays.has(path) ? REASONS.stray : undefined);
    if (reason) return reason;
    if (!tree.isFile(path)) return REASONS.link;
    const text = tree.glance(path)?.text ?? '';
    const isTwin = (other: Document) => isGenerated(path) || text.includes(descriptionLineOf(other));
    return texts.has(text) || namesakes.get(nameOf(folder))?.some(isTwin) ? REASONS.copy : undefined;
  };
  // An original is more likely in plain sight.
  const candidates = named(SKILL_FILE).toSorted((a, b) => Number(isGenerated(a)) - Number(isGenerated(b)));
  for (const file of candidates.filter((path) => !loaded.has(path) && !tree.unreadable.has(path))) {
    const reason = reasonAgainstSkill(file);
    if (reason) unchecked.push({ file, reason });
    for (const skill of reason ? [] : reader.document('skill', file)) {
      loose.push(skill);
      skillFolders.add(skill.folder);
      texts.add(skill.file.text);
      namesakes.set(nameOf(skill.folder), [...(namesakes.get(nameOf(skill.folder)) ?? []), skill]);
    }
  }
  const shelves = groupBy(loose, ({ folder }) => parentOf(folder));
  return {
    marketplaces,
    plugins: [
      ...withStranded(plugins, loose, marketplaces.length > 0),
      ...[...shelves].map(([shelf, documents]) => looseSkills(reader.folderName(shelf), documents)),
    ],
    unchecked: unchecked.sort((a, b) => byCodePoint(a.file, b.file)),
  };
}

const skillsOf = (plugins: readonly PluginParts[]): Document[] =>
  plugins.flatMap(({ documents }) => documents.filter(({ kind }) => kind === 'skill'));

/** Where copies for other hosts and translations are kept. */
const isGenerated = (path: string): boolean =>
  /(^|\/)(\.[^/]+|docs?|i18n|locales?|translations?|generated|[a-z]{2}-[A-Z]{2}|\w*(codex|cursor|gemini|opencode)[^/]*)\/.*\//.test(
    path,
  );

const descriptionLineOf = ({ file }: Document): string => /^description:.{10,}/m.exec(file.text)?.[0] ?? file.text;

/** Gives each plugin the skills that lie in its own folder, where the host does not look. */
function withStranded(plugins: PluginParts[], loose: readonly Document[], inMarketplace: boolean): PluginParts[] {
  const folders = new Set(plugins.filter(({ kind }) => kind === 'plugin').map(({ folder }) => folder));
  const owned = groupBy(loose, (skill) => foldersAbove(skill.folder).find((folder) => folders.has(folder)) ?? '..');
  return plugins.map((plugin) => {
    const { kind, folder, manifest, entry, declaredPaths } = plugin;
    // Only what is installed as a plugin can lack them.
    if (kind !== 'plugin' || !(entry || (manifest && !(inMarketplace && folder === '')))) return plugin;
    if (declaredPaths.some(({ field }) => field === 'skills')) return plugin;
    const hasNone = skillsOf([plugin]).length === 0;
    const stranded = (owned.get(folder) ?? [])
      .filter((skill) => skill.fields.get('description').exists && !/(^|\/)\./.test(pathBelow(folder, skill.folder)))
      .filter((skill) => hasNone || parentOf(skill.folder) === folder)
      .map(({ file, name }): Stray => {
        const expected = childPath(folder, `skills/${name}/${SKILL_FILE}`);
        return { path: file.path, reason: { kind: 'misplaced', expected }, isChecked: true };
      });
    return { ...plugin, strays: [...plugin.strays, ...stranded] };
  });
}
