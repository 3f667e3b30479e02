import { byCodePoint } from '../core/text.ts';
import type { FileTree } from '../source/file-tree.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { childPath, nameOf } from '../source/paths.ts';
import { SKILL_FILE } from './documents.ts';

export interface Search {
  /** Every SKILL.md, plugin.json and marketplace.json, the shallowest first. */
  readonly files: readonly string[];
  /** The folders below the root that are repositories of their own. */
  readonly repositories: readonly string[];
  /** The folders that could not be searched. */
  readonly closed: readonly string[];
}

/**
 * Looks through the whole root, most of which may be no plugin's. So it follows no link, and a folder that cannot be
 * listed is no finding, as it would be in a walk of the tree.
 */
export function searchRoot(tree: FileTree): Search {
  const files: string[] = [];
  const repositories: string[] = [];
  const closed: string[] = [];
  let listed = 0;
  // The loop comes to the folders that it adds.
  const folders = [''];
  for (const folder of folders) {
    if (listed > INPUT_LIMITS.files) return { files, repositories, closed: [...closed, '.'] };
    const kinds = tree.search(folder);
    if (!kinds) closed.push(folder);
    listed += kinds?.size ?? 0;
    if (folder !== '' && kinds?.has('.git')) repositories.push(folder);
    const wanted: string[] = [];
    kinds?.forEach((kind, name) => {
      if (kind === 'folder' || name === SKILL_FILE || isManifest(folder, name)) wanted.push(name);
    });
    wanted
      .sort(byCodePoint)
      .forEach((name) => (kinds?.get(name) === 'folder' ? folders : files).push(childPath(folder, name)));
  }
  return { files, repositories, closed };
}

const isManifest = (folder: string, name: string): boolean =>
  (name === 'plugin.json' || name === 'marketplace.json') && nameOf(folder) === '.claude-plugin';
