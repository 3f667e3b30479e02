import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { discover } from '../loader/discover.ts';
import type { PluginParts } from '../loader/model.ts';
import { ProjectReader } from '../loader/project-reader.ts';
import { FileTree } from '../source/file-tree.ts';

type FoundPlugin = PluginParts & { readonly base: string };

/** A skill on disk. */
export interface OwnSkill {
  /** Absolute, with links followed. */
  readonly folder: string;
  /** The absolute folder that loads it as a plugin: its plugin's, or else its own. Absent for a project's skill. */
  readonly plugin?: string;
  /** By its folder, and then by its front matter. Claude Code answers to both. */
  readonly names: readonly string[];
  /** Claude Code leaves it out of a session's list of skills, though the model can use it. */
  readonly unlisted: boolean;
  /** Only a user can start it. */
  readonly manual: boolean;
}

/** The plugins, and the skills that are in none, under an absolute folder. */
export function findPlugins(folder: string): FoundPlugin[] {
  const tree = new FileTree(folder);
  return discover(new ProjectReader(tree)).plugins.map((plugin) => ({ ...plugin, base: tree.root }));
}

export const skillsOf = (plugins: readonly FoundPlugin[]): OwnSkill[] =>
  plugins.flatMap((plugin) =>
    plugin.documents
      .filter(({ kind }) => kind === 'skill')
      .map(({ name, folder, fields }) => {
        const own = realpathSync.native(join(plugin.base, folder));
        const is = (key: string, value: boolean) => String(fields.get(key).value) === String(value);
        return {
          folder: own,
          plugin: plugin.kind === 'plugin' ? join(plugin.base, plugin.folder) : own,
          names: [name, fields.get('name').string ?? name],
          unlisted: is('user-invocable', false) || fields.get('paths').exists,
          manual: is('disable-model-invocation', true),
        };
      }),
  );
