import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf, UsageError } from '../core/errors.ts';
import type { PluginParts, Project } from '../loader/model.ts';
import { makeFolder, removeFolder } from '../process/temporary-folder.ts';
import { copyPlugin, installsPackages } from './copy-plugin.ts';

/** A plugin, installed in a temporary folder. */
export interface Installation {
  readonly plugin: PluginParts;
  /** Holds the plugin and every session. */
  readonly folder: string;
  /** What `~/.claude/plugins/cache` leads to in each session. */
  readonly cache: string;
  /** The value of CLAUDE_PLUGIN_ROOT. For a `.claude` folder, the copy of the project that holds it. */
  readonly root: string;
  /** As the host names the installed plugin: `name@marketplace`. */
  readonly id: string;
  /** An install would fetch packages that the checkout lacks, so a failed import proves nothing. */
  readonly lacksPackages: boolean;
  remove(): Promise<void>;
}

/** One step of a path, whatever the manifest says. */
export const folderName = (text: string): string => text.replace(/[^\w.-]|^\./g, '-').slice(0, 100);

/**
 * `root` is the absolute folder from which the project was loaded. It is only read.
 * Without `space`, the paths hold none, which shows whether the space is what breaks a hook.
 */
export async function installPlugin(
  root: string,
  project: Pick<Project, 'isGitIgnored' | 'marketplace'>,
  plugin: PluginParts,
  { space = true } = {},
): Promise<Installation> {
  const temporary = await makeFolder('install');
  const remove = () => removeFolder(temporary);
  const folder = join(temporary, space ? 'my files' : 'files');
  const cache = join(folder, '.claude', 'plugins', 'cache');
  const marketplace = project.marketplace?.data.get('name').string || 'local';
  const version = plugin.manifest?.get('version').string || plugin.entry?.get('version').string || 'unknown';
  const copy = join(cache, ...[marketplace, plugin.name, version].map(folderName));
  try {
    copyPlugin(root, plugin.folder, copy, project.isGitIgnored);
  } catch (error) {
    await remove();
    throw codeOf(error) ? new UsageError(`cannot install ${plugin.name}: ${messageOf(error)}`) : error;
  }
  const lacksPackages = installsPackages(copy) && !existsSync(join(copy, 'node_modules'));
  return { plugin, folder, cache, root: copy, id: `${plugin.name}@${marketplace}`, lacksPackages, remove };
}
