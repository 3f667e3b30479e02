import { join } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { UsageError } from '../../core/errors.ts';
import { keptIn } from '../../core/lists.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listChoices, quote } from '../../core/text.ts';
import { discoverAll } from '../../loader/load-rest.ts';
import type { InstructedPlugin } from '../../loader/model.ts';
import { openSearch } from '../../loader/open-search.ts';
import { withInstructions } from '../../loader/programs/documented-commands.ts';
import { ProjectReader } from '../../loader/project-reader.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { Installation, type PluginSource } from '../../runtime/install.ts';
import type { Policy } from '../../sandbox/policy.ts';
import { diskFiles } from '../../source/file-system.ts';
import { realPath } from '../../source/find-program.ts';
import { childPath, isInside } from '../../source/paths.ts';
import type { PluginInput } from '../case.ts';

const MOST_NAMED = 8;

/** Stands for a project's own `.claude` folder, whose name may be that of a plugin too. */
const PROJECT = '.claude';

export interface FoundPlugin extends PluginSource {
  readonly plugin: InstructedPlugin;
  /** As a case names it. */
  readonly name: string;
  /** It has hooks, or a place for them in which none could be read. */
  readonly meansHooks: boolean;
}

/** The plugins under a root. Each is installed on first use. */
export class InstalledPlugins {
  readonly #installs = new Map<PluginSource, Promise<Installation>>();

  private constructor(readonly all: readonly FoundPlugin[]) {}

  /** Absolute `folders` stand in place of the root, whose config says nothing of them. With `runsNothing`, none is to be installed. */
  static async find(
    workspace: Workspace,
    env: Environment,
    { folders, runsNothing }: { folders?: readonly string[]; runsNothing?: boolean } = {},
  ): Promise<InstalledPlugins> {
    const places = folders?.map((root) => ({ files: diskFiles(root), config: {} })) ?? [workspace];
    const found = await Promise.all(
      places.map(async (place) => {
        const { tree, isGitIgnored, gitProblem } = await openSearch(place, env);
        if (gitProblem && !runsNothing) throw new UsageError(gitProblem);
        const { marketplace, plugins } = discoverAll(new ProjectReader(tree));
        return plugins.map((plugin) => {
          const { kind, name, folder, hooks, manifest } = plugin;
          const isTaken = kind === 'project' && plugins.some((other) => other !== plugin && other.name === name);
          const declares = manifest?.get('hooks').exists || tree.isFolder(childPath(folder, 'hooks'));
          const meansHooks = hooks.length > 0 || declares;
          return {
            plugin: withInstructions(tree, plugin),
            files: place.files,
            marketplace,
            isGitIgnored,
            name: isTaken ? PROJECT : name,
            meansHooks,
          };
        });
      }),
    );
    return new InstalledPlugins(found.flat());
  }

  /**
   * The plugin that a case names, or else the one that holds its absolute `file`, or the only one. What a plugin has
   * decides only between equals, so that a case never moves to a neighbour when its own plugin breaks.
   */
  choose({ name, skill, steps }: Pick<PluginInput, 'name' | 'skill' | 'steps'>, file: string): FoundPlugin | string {
    if (this.all.length === 0) return 'no plugin was found';
    const plugins = this.all.filter(({ plugin }) => plugin.kind === 'plugin');
    if (name !== undefined) {
      const isNamed = (each: FoundPlugin) => each.name === name || (name === PROJECT && each.plugin.kind === 'project');
      const names = this.all.map((each) => each.name);
      const named = [...plugins, ...this.all].find(isNamed);
      return (
        named ?? `there is no plugin named ${quote(name)}; ${didYouMean(name, names) ?? `use ${listed(this.all)}`}`
      );
    }
    const folderOf = ({ files, plugin }: PluginSource) => join(files.root, plugin.folder);
    const holders = plugins.filter((each) => isInside(folderOf(each), realPath(file)));
    const nearest = holders.filter((each) => holders.every((other) => isInside(folderOf(other), folderOf(each))));
    const equals = [nearest, plugins].find(({ length }) => length > 0) ?? this.all;
    const fitting = equals.filter(
      ({ plugin, meansHooks }) =>
        (skill === undefined || plugin.documents.some((document) => document.name === skill)) &&
        steps.every(({ action }) =>
          'server' in action
            ? plugin.mcpServers.some(({ key }) => key === action.server)
            : action.kind !== 'event' || meansHooks,
        ),
    );
    const [only] = [equals, fitting].find(({ length }) => length === 1) ?? [];
    return (
      only ?? `it could be for several plugins; set "plugin" to ${listed(fitting.length > 0 ? fitting : this.all)}`
    );
  }

  install(source: PluginSource, policy: Policy): Promise<Installation> {
    return keptIn(this.#installs, source, () => Installation.open(source, policy));
  }

  async close(): Promise<void> {
    for (const install of await Promise.allSettled(this.#installs.values()))
      if (install.status === 'fulfilled') await install.value.close();
  }
}

function listed(plugins: readonly FoundPlugin[]): string {
  const names = [...new Set(plugins.map(({ name }) => quote(name)))];
  return listChoices([...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ['another'] : [])]);
}
