// The files that a user would install, from a commit or from the work tree.
import { createHash } from 'node:crypto';
import { closeSync, constants, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import type { GitTree } from '../source/git-tree.ts';
import { pointerTo } from '../source/git-lfs.ts';
import { childPath, isWithin, leavesRoot, nameOf, parentOf } from '../source/paths.ts';
import type { Repository } from './repository.ts';

export interface ShippedFile {
  /** From the root, with links followed. */
  readonly real: string;
  /** Git's name for the content. Empty for a file that cannot be read. */
  readonly id: string;
  /** The name that it has under Git LFS, where git stores a pointer to the content. */
  readonly pointerId?: string;
  /** One whose files are not at hand. Its `id` is its commit. */
  readonly isSubmodule?: boolean;
  readonly canRun: boolean;
}

export interface Snapshot {
  readonly files: FileSystem;
  /** What is at a path that holds no link: the names in a folder, a link, or a file. */
  look(path: string): Iterable<string> | 'link' | ShippedFile | undefined;
}

const [LINK, SUBMODULE, RUN_BIT] = [0o120000, 0o160000, 0o100];

const kindOf = (mode: number) => ({ canRun: (mode & RUN_BIT) !== 0, isSubmodule: mode === SUBMODULE });

export const snapshotOf = (tree: GitTree): Snapshot => ({
  files: tree,
  look(path) {
    const status = statusOf(tree, path);
    if (status?.real !== path) return 'link';
    if (status.kind === 'folder' && status.mode !== SUBMODULE) return tree.list(path).keys();
    return { real: path, id: tree.idOf(path), ...kindOf(status.mode) };
  },
});

/** What `git add -A` would commit. Git knows the ids of the files that have not been touched, so they are not read. */
export function snapshotWork({ workFiles: known, hashName }: Repository, files: FileSystem): Snapshot {
  const folders = new Map<string, Set<string>>();
  for (const file of known.keys()) {
    for (let path = file, isNew = true; path !== '' && isNew; path = parentOf(path)) {
      isNew = !folders.has(parentOf(path));
      folders.set(parentOf(path), (folders.get(parentOf(path)) ?? new Set<string>()).add(nameOf(path)));
    }
  }

  return {
    files,
    look(path) {
      const file = known.get(path);
      if (!file) return folders.get(path);
      if (file.mode === LINK) return 'link';
      if (file.id && file.mode) return { real: path, id: file.id, ...kindOf(file.mode) };
      const status = statusOf(files, path);
      if (status?.real !== path) return 'link';
      return {
        real: path,
        ...idsOf(join(files.root, path), status.size, hashName),
        ...kindOf(file.mode ?? status.mode),
      };
    },
  };
}

function idsOf(file: string, size: number, hashName: string): Pick<ShippedFile, 'id' | 'pointerId'> {
  const blobOf = (length: number) => createHash(hashName).update(`blob ${length}\0`);
  const [blob, content, chunk] = [blobOf(size), createHash('sha256'), Buffer.allocUnsafe(Math.min(size, 1024 ** 2))];
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    for (let length; (length = readSync(descriptor, chunk)) > 0;)
      for (const hash of [blob, content]) hash.update(chunk.subarray(0, length));
  } catch {
    return { id: '' };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  const pointer = pointerTo(content.digest('hex'), size);
  return { id: blob.digest('hex'), pointerId: blobOf(pointer.length).update(pointer).digest('hex') };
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
