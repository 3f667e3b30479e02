import { join } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listChoices, quote } from '../../core/text.ts';
import { discoverAll } from '../../loader/load-rest.ts';
import type { Hook, PluginParts } from '../../loader/model.ts';
import { openSearch } from '../../loader/open-search.ts';
import { ProjectReader } from '../../loader/project-reader.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { Installation, type PluginSource } from '../../runtime/install.ts';
import type { Policy } from '../../sandbox/policy.ts';
import { diskFiles } from '../../source/file-system.ts';
import { realPath } from '../../source/find-program.ts';
import { isInside } from '../../source/paths.ts';

const MOST_NAMED = 8;

/** The plugins with hooks under a root. Each is installed on first use. */
export class InstalledPlugins {
  readonly #installs = new Map<PluginSource, Promise<Installation>>();

  private constructor(readonly all: readonly PluginSource[]) {}

  /** Absolute `folders` stand in place of the root, whose config says nothing of them. */
  static async find(workspace: Workspace, env: Environment, folders?: readonly string[]): Promise<InstalledPlugins> {
    const places = folders?.map((root) => ({ files: diskFiles(root), config: {} })) ?? [workspace];
    const found = await Promise.all(
      places.map(async (place) => {
        const { tree, isGitIgnored, gitProblem } = await openSearch(place, env);
        if (gitProblem) throw new UsageError(gitProblem);
        const { marketplace, plugins } = discoverAll(new ProjectReader(tree));
        return plugins.map((plugin) => ({ plugin, files: place.files, marketplace, isGitIgnored }));
      }),
    );
    const all = found.flat().filter(({ plugin }) => plugin.hooks.length > 0);
    if (all.length === 0)
      throw new UsageError(
        `no plugin in ${listChoices(folders ?? [workspace.root])} has a hook; see what skillgate finds there`,
      );
    return new InstalledPlugins(all);
  }

  /** By name; or else the only one, or the one that holds the absolute `file`. A `.claude` folder comes last. */
  choose(name: string | undefined, file: string): PluginSource | string {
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
    const holds = ({ files, plugin }: PluginSource) => isInside(join(files.root, plugin.folder), realPath(file));
    const [only] = [this.all, plugins, plugins.filter(holds)].find(({ length }) => length === 1) ?? [];
    return only ?? `several plugins have hooks; set "plugin" to ${listed}`;
  }

  install(source: PluginSource, policy: Policy): Promise<Installation> {
    const installing = this.#installs.get(source) ?? Installation.open(source, policy);
    this.#installs.set(source, installing);
    return installing;
  }

  async close(): Promise<void> {
    for (const install of await Promise.allSettled(this.#installs.values()))
      if (install.status === 'fulfilled') await install.value.close();
  }
}

/** Hooks in front matter are live only while their skill is. */
export const liveHooks = ({ hooks }: PluginParts, skill: string | undefined): Hook[] =>
  hooks.filter(({ document }) => !document || document.name === skill);
