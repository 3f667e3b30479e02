import { join } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listChoices, quote } from '../../core/text.ts';
import { discoverAll } from '../../loader/load-rest.ts';
import type { Hook, Marketplace, PluginParts } from '../../loader/model.ts';
import { ProjectReader } from '../../loader/project-reader.ts';
import { installPlugin, type Installation } from '../../runtime/install.ts';
import { FileTree } from '../../source/file-tree.ts';
import { realPath } from '../../source/find-program.ts';
import { ignoredByGit, isIgnoredIn } from '../../source/git.ts';
import { isInside } from '../../source/paths.ts';

const MOST_NAMED = 8;

/** A plugin that has hooks, and the folder in which it was found. */
export interface Hooked {
  readonly plugin: PluginParts;
  readonly root: string;
  readonly marketplace?: Marketplace;
  isGitIgnored(path: string): boolean;
}

/** The plugins with hooks under some absolute folders. Each is installed on first use. */
export class InstalledPlugins {
  readonly #installs = new Map<Hooked, Promise<Installation>>();

  private constructor(readonly all: readonly Hooked[]) {}

  static async find(folders: readonly string[], env: Environment): Promise<InstalledPlugins> {
    const found = await Promise.all(
      folders.map(async (folder) => {
        const ignored = await ignoredByGit(realPath(folder), env);
        const tree = new FileTree(folder, { ignores: (path) => ignored.has(path) });
        const { marketplace, plugins } = discoverAll(new ProjectReader(tree));
        const isGitIgnored = (path: string) => isIgnoredIn(ignored, path);
        return plugins.map((plugin) => ({ plugin, root: tree.root, marketplace, isGitIgnored }));
      }),
    );
    const all = found.flat().filter(({ plugin }) => plugin.hooks.length > 0);
    if (all.length === 0)
      throw new UsageError(`no plugin in ${listChoices(folders)} has a hook; see what skillgate finds there`);
    return new InstalledPlugins(all);
  }

  /** By name; or else the only one, or the one that holds the absolute `file`. A `.claude` folder comes last. */
  choose(name: string | undefined, file: string): Hooked | string {
    const plugins = this.all.filter(({ plugin }) => plugin.kind === 'plugin');
    const names = [...new Set(this.all.map(({ plugin }) => plugin.name))];
    const listed = listChoices([
      ...names.slice(0, MOST_NAMED).map(quote),
      ...(names.length > MOST_NAMED ? ['another'] : []),
    ]);
    if (name !== undefined) {
      const named = [...plugins, ...this.all].find(({ plugin }) => plugin.name === name);
      return named ?? `no plugin named ${quote(name)} has a hook; ${didYouMean(name, names) ?? `use ${listed}`}`;
    }
    const holds = ({ root, plugin }: Hooked) => isInside(join(root, plugin.folder), realPath(file));
    const [only] = [this.all, plugins, plugins.filter(holds)].find(({ length }) => length === 1) ?? [];
    return only ?? `several plugins have hooks; set "plugin" to ${listed}`;
  }

  /** With no space in its path: a missing quote is the linter's to report, and would fail every case alike. */
  install(hooked: Hooked): Promise<Installation> {
    const installing =
      this.#installs.get(hooked) ?? installPlugin(hooked.root, hooked, hooked.plugin, { space: false });
    this.#installs.set(hooked, installing);
    return installing;
  }

  async remove(): Promise<void> {
    for (const install of await Promise.allSettled(this.#installs.values()))
      if (install.status === 'fulfilled') await install.value.remove();
  }
}

/** Hooks in front matter are live only while their skill is. */
export const liveHooks = ({ hooks }: PluginParts, skill: string | undefined): Hook[] =>
  hooks.filter(({ document }) => !document || document.name === skill);
