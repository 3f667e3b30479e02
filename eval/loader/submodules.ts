import type { FileTree } from '../source/file-tree.ts';
import { isWithin } from '../source/paths.ts';

/** Whether a path lies in a submodule that was not checked out. */
export function isUnfetched(tree: FileTree, path: string): boolean {
  const folders = tree.peek('.gitmodules')?.text.match(/(?<=^\s*path = ).*\S/gm) ?? [];
  return folders.some((folder) => isWithin(folder, path) && tree.list(folder).length === 0);
}
