// The files that a user would install, from a commit or from the work tree.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import type { GitTree } from '../source/git-tree.ts';
import { askGit, pathsIn } from '../source/git.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { childPath, isWithin, leavesRoot, nameOf, parentOf } from '../source/paths.ts';
import type { Repository } from './repository.ts';

export interface ShippedFile {
  /** From the root, with links followed. */
  readonly real: string;
  /** Git's name for the content. Empty for an unsaved file that is too large to hash. */
  readonly id: string;
  readonly canRun: boolean;
}

export interface Snapshot {
  readonly files: FileSystem;
  /** What is at a path that holds no link: the names in a folder, a link, or a file. A submodule is a file. */
  look(path: string): Iterable<string> | 'link' | ShippedFile | undefined;
}

const [LINK, SUBMODULE, RUN_BIT] = [0o120000, 0o160000, 0o100];

export const snapshotOf = (tree: GitTree): Snapshot => ({
  files: tree,
  look(path) {
    const status = statusOf(tree, path);
    if (status?.real !== path) return 'link';
    if (status.kind === 'folder' && status.mode !== SUBMODULE) return tree.list(path).keys();
    return { real: path, id: tree.idOf(path), canRun: (status.mode & RUN_BIT) !== 0 };
  },
});

/** What `git add -A` would commit. Git knows the ids of the files that have not been touched, so they are not read. */
export async function snapshotWork({ root, env, head }: Repository, files: FileSystem): Promise<Snapshot> {
  const idOf = (type: string, bytes: Buffer) =>
    createHash(head.length > 40 ? 'sha256' : 'sha1')
      .update(`${type} ${bytes.length}\0`)
      .update(bytes)
      .digest('hex');
  const nothing = idOf('tree', Buffer.alloc(0));
  const [tracked, untracked] = await Promise.all([
    askGit(root, ['diff', '--raw', '-z', '--no-abbrev', '--no-renames', '--relative', nothing, '--'], env),
    askGit(root, ['ls-files', '-z', '--others', '--exclude-standard'], env),
  ]);
  if (tracked === undefined || untracked === undefined) throw new UsageError(`git cannot list the files of ${root}`);

  const known = new Map<string, { readonly mode?: number; readonly id?: string }>();
  for (const [, mode = '', id = '', path = ''] of tracked.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g))
    known.set(path, { mode: Number.parseInt(mode, 8), id: /[^0]/.test(id) ? id : undefined });
  for (const path of pathsIn(untracked)) known.set(path, {});
  const folders = new Map<string, Set<string>>();
  for (const file of known.keys()) {
    for (let path = file, isNew = true; path !== '' && isNew; path = parentOf(path)) {
      isNew = !folders.has(parentOf(path));
      folders.set(parentOf(path), (folders.get(parentOf(path)) ?? new Set<string>()).add(nameOf(path)));
    }
  }

  const hash = (path: string, size: number) => {
    try {
      return size > INPUT_LIMITS.dataBytes ? '' : idOf('blob', readFileSync(join(files.root, path)));
    } catch {
      return '';
    }
  };
  return {
    files,
    look(path) {
      const file = known.get(path);
      if (!file) return folders.get(path);
      if (file.mode === LINK) return 'link';
      if (file.id && file.mode) return { real: path, id: file.id, canRun: (file.mode & RUN_BIT) !== 0 };
      const status = statusOf(files, path);
      if (status?.real !== path) return 'link';
      return { real: path, id: hash(path, status.size), canRun: ((file.mode ?? status.mode) & RUN_BIT) !== 0 };
    },
  };
}

/** By their paths from the folder. As in an install, a link within the root is a copy, and any other is lost. */
export function filesIn(snapshot: Snapshot, folder: string): Map<string, ShippedFile> {
  const found = new Map<string, ShippedFile>();
  const followed = new Set<string>();
  const visit = (path: string, real: string): void => {
    const item = snapshot.look(real);
    if (item === 'link') {
      const target = statusOf(snapshot.files, real)?.real;
      // Links can lead round in a circle, or to one folder by exponentially many paths.
      if (target === undefined || leavesRoot(target) || isWithin(target, real) || followed.has(real)) return;
      followed.add(real);
      visit(path, target);
    } else if (item && 'id' in item) found.set(path, item);
    else for (const name of item ?? []) visit(childPath(path, name), childPath(real, name));
  };
  visit('', statusOf(snapshot.files, folder)?.real ?? folder);
  return found;
}
