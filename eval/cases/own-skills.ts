import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { FALSE_WORDS, TRUE_WORDS } from '../core/host/fields.ts';
import { discover } from '../loader/discover.ts';
import { discoverAll } from '../loader/load-rest.ts';
import type { PluginParts } from '../loader/model.ts';
import { ProjectReader } from '../loader/project-reader.ts';
import type { Data } from '../source/data.ts';
import type { FileTree } from '../source/file-tree.ts';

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

const foundBy =
  (search: (reader: ProjectReader) => { plugins: PluginParts[] }) =>
  (tree: FileTree): FoundPlugin[] =>
    search(new ProjectReader(tree)).plugins.map((plugin) => ({ ...plugin, base: tree.root }));

/** The plugins, and the skills that are in none, at any depth. */
export const findPlugins = foundBy(discoverAll);

/** Only those in the usual places, where the host looks. */
export const findUsualPlugins = foundBy(discover);

const says = (fields: Data, key: string, words: readonly string[]): boolean =>
  words.includes(String(fields.get(key).value).trim().toLowerCase());

/** Only a user can start it, so the model is not told of it. */
export const isManual = (fields: Data): boolean => says(fields, 'disable-model-invocation', TRUE_WORDS);

export const skillsOf = (plugins: readonly FoundPlugin[]): OwnSkill[] =>
  plugins.flatMap((plugin) =>
    plugin.documents
      .filter(({ kind }) => kind === 'skill')
      .map(({ name, folder, fields }) => {
        const own = realpathSync.native(join(plugin.base, folder));
        return {
          folder: own,
          plugin: plugin.kind === 'plugin' ? join(plugin.base, plugin.folder) : own,
          names: [name, fields.get('name').string ?? name],
          unlisted: says(fields, 'user-invocable', FALSE_WORDS) || fields.get('paths').exists,
          manual: isManual(fields),
        };
      }),
  );
