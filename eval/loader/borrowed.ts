// Parts of a repository that come from somewhere else. Each file is read only when a finding asks.
import type { FileTree } from '../source/file-tree.ts';
import { parseJson } from '../source/json.ts';
import { isWithin } from '../source/paths.ts';

/** Whether a path lies in a submodule that was not checked out. */
export function isUnfetched(tree: FileTree, path: string): boolean {
  const folders = tree.peek('.gitmodules')?.text.match(/(?<=^\s*path = ).*\S/gm) ?? [];
  return folders.some((folder) => isWithin(folder, path) && tree.list(folder).length === 0);
}

/** Whether a file belongs to a skill that the `skills` installer put here, and so will overwrite. */
export function isInstalledCopy(tree: FileTree, path: string): boolean {
  const [, base, name] = /^(.*\/)?\.(?:agents|claude)\/skills\/([^/]+)\//.exec(path) ?? [];
  const lock = name === undefined ? undefined : tree.peek(`${base ?? ''}skills-lock.json`);
  const parsed = lock && parseJson(lock);
  return parsed !== undefined && 'data' in parsed && parsed.data.get('skills').get(name ?? '').exists;
}
