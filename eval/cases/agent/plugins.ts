import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { MANIFEST_FILE } from '../../core/host/files.ts';
import { keptIn } from '../../core/lists.ts';
import { discoverAll } from '../../loader/load-rest.ts';
import { openSearch } from '../../loader/open-search.ts';
import { ProjectReader } from '../../loader/project-reader.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { Installation, NO_PLUGIN, type PluginSource } from '../../runtime/install.ts';
import { diskFiles } from '../../source/file-system.ts';
import { FileTree } from '../../source/file-tree.ts';
import { isInside, isWithin, reportPath } from '../../source/paths.ts';
import type { TestedSkill } from '../case.ts';
import { findPlugins, findUsualPlugins, skillsOf, type OwnSkill } from '../own-skills.ts';
import type { TargetContext } from '../targets/target.ts';

/** What a session loads, by its absolute paths in the checkout: folders for `--plugin-dir`, and the skills in them. */
export interface Loaded {
  readonly folders: readonly string[];
  readonly skills: readonly OwnSkill[];
}

export interface InstalledSet extends Loaded {
  /** By folder. A zip file has none. */
  readonly installs: ReadonlyMap<string, Installation>;
  /** Its sessions can read all of those. */
  readonly together: Installation;
}

/** The plugins that a run's agent cases load. Each is installed once, on first use. */
export class AgentPlugins {
  #common?: Promise<Loaded>;
  readonly #searches = new Map<string, ReturnType<typeof search>>();
  readonly #installs = new Map<string, Promise<Installation>>();

  constructor(private readonly context: TargetContext) {
    if (context.pluginFolders) this.#common = Promise.resolve(loadedFrom(context.pluginFolders));
  }

  async install(skill: TestedSkill | undefined): Promise<InstalledSet> {
    const { pluginFolders, policy, warn } = this.context;
    const common = await (this.#common ??= this.#loadedUnderRoot());
    const loaded = pluginFolders ? common : withTested(common, skill?.folder);
    if (loaded.folders.length === 0)
      warn('the root holds no plugin, so the agent ran with none; give --plugin-dir to load one');
    const installs = new Map<string, Installation>();
    for (const folder of loaded.folders.filter(isFolder)) {
      const open = async () => Installation.open(await this.#sourceAt(folder), await policy());
      const installed = await keptIn(this.#installs, folder, open);
      installed.warnOfPackages(warn);
      installs.set(folder, installed);
    }
    const open = async () => Installation.beside([...installs.values()], await policy());
    return { ...loaded, installs, together: await keptIn(this.#installs, JSON.stringify(loaded.folders), open) };
  }

  async close(): Promise<void> {
    for (const install of (await Promise.allSettled(this.#installs.values())).toReversed())
      if (install.status === 'fulfilled') await install.value.close();
  }

  #search(place: Place): ReturnType<typeof search> {
    return keptIn(this.#searches, place.files.root, () => search(place, this.context));
  }

  /** The plugins under the root. With none in the usual places, its loose skills too. */
  async #loadedUnderRoot(): Promise<Loaded> {
    const { tree } = await this.#search(this.context.workspace);
    const found = findPlugins(tree);
    const plugins = found.filter(({ kind }) => kind === 'plugin');
    const skills = skillsOf(findUsualPlugins(tree).some(({ kind }) => kind === 'plugin') ? plugins : found);
    const folders = [
      ...plugins.map(({ base, folder }) => join(base, folder)),
      ...skills.flatMap(({ plugin }) => plugin ?? []),
    ];
    return { folders: [...new Set(folders)], skills };
  }

  /** A folder that is no plugin, such as a loose skill's, is installed as one. */
  async #sourceAt(absolute: string): Promise<PluginSource> {
    const { workspace } = this.context;
    const place = isInside(workspace.files.root, absolute) ? workspace : { files: diskFiles(absolute), config: {} };
    const { plugins, isGitIgnored } = await this.#search(place);
    const folder = reportPath(place.files.root, absolute);
    const documents = plugins.flatMap((each) => each.documents).filter((each) => isWithin(folder, each.folder));
    const own = plugins.find((each) => each.kind === 'plugin' && each.folder === folder);
    const plugin = own ?? { ...NO_PLUGIN, name: basename(absolute), folder, documents };
    return { files: place.files, isGitIgnored, plugin };
  }
}

type Place = Pick<Workspace, 'files' | 'config'>;

async function search(place: Place, { env }: TargetContext) {
  const found = await openSearch(place, env);
  if (found.gitProblem) throw new UsageError(found.gitProblem);
  return { ...found, plugins: discoverAll(new ProjectReader(found.tree)).plugins };
}

const isFolder = (path: string): boolean => statSync(path).isDirectory();

function loadedFrom(pluginFolders: readonly string[]): Loaded {
  const missing = pluginFolders.find((folder) => !existsSync(folder));
  if (missing !== undefined) throw new UsageError(`the plugin folder ${missing} does not exist`);
  const folders = pluginFolders.map((folder) => realpathSync.native(folder));
  return { folders, skills: folders.filter(isFolder).flatMap(skillsIn) };
}

const skillsIn = (plugin: string): OwnSkill[] =>
  skillsOf(findUsualPlugins(new FileTree(plugin))).map((skill) => ({ ...skill, plugin }));

/**
 * A skill that is in none of the plugins is loaded from its own folder. As a plugin, a folder that has `skills/` would
 * load those and not its own SKILL.md, so such a skill becomes a skill of the case's project.
 */
function withTested(loaded: Loaded, folder: string | undefined): Loaded {
  const known = loaded.skills.find((each) => each.folder === folder);
  if (folder === undefined || (known && (known.plugin !== folder || existsSync(join(folder, MANIFEST_FILE)))))
    return loaded;
  const folders = [...new Set([...loaded.folders, folder])];
  const others = loaded.skills.filter((each) => each !== known);
  if (!existsSync(join(folder, 'skills'))) return { folders, skills: [...others, ...skillsIn(folder)] };
  const [own] = skillsIn(folder).filter((each) => each.folder === folder);
  const linked = { names: [basename(folder)], unlisted: false, manual: false, ...own, folder, plugin: undefined };
  return { folders, skills: [...others, linked] };
}
