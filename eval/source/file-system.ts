import { constants, copyFileSync, readdirSync, readlinkSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { INPUT_LIMITS } from './limits.ts';
import { nameOf, parentOf, reportPath } from './paths.ts';
import { decodeSource, readSource, tooLarge, type SourceFile, type Unreadable } from './source-file.ts';

/** A pipe or device counts as a file, and fails when read. */
export type ItemKind = 'file' | 'folder' | 'link';

export interface FileStatus {
  readonly kind: 'file' | 'folder';
  /** The path with links followed, which may lead out of the root. */
  readonly real: string;
  readonly size: number;
  readonly mode: number;
}

/**
 * Where a run's files come from: the disk, unsaved text over another file system, or a commit (`git-tree.ts`).
 * Paths are relative to the root, with forward slashes. All but `read` throw errors with the codes of `node:fs`.
 */
export interface FileSystem {
  /** Absolute, with links followed. */
  readonly root: string;
  /** False for a commit, of which git's index and ignore rules say nothing. */
  readonly isWorkTree: boolean;
  /** Where the disk is watched: an object that is replaced whenever anything there changes. */
  readonly stamp?: object;
  list(folder: string): ReadonlyMap<string, ItemKind>;
  stat(path: string): FileStatus;
  /** The path that a link names, which may be missing or another link. */
  readLink(link: string): string;
  /** `name` is what reports call the file. */
  read(path: string, name: string, maxBytes?: number): SourceFile | Unreadable;
  /** Writes a file's bytes and run bits to the absolute path `to`. A pipe or a device is left out. */
  copy(path: string, to: string): void;
}

/** Undefined for what is missing or cannot be reached. */
export function statusOf(files: FileSystem, path: string): FileStatus | undefined {
  try {
    return files.stat(path);
  } catch {
    return undefined;
  }
}

export function diskFiles(folder: string): FileSystem {
  const root = realpathSync.native(folder);
  return {
    root,
    isWorkTree: true,
    list(path) {
      const items = new Map<string, ItemKind>();
      readdirSync(`${root}/${path}`, { withFileTypes: true }).forEach((item) =>
        items.set(item.name, item.isSymbolicLink() ? 'link' : item.isDirectory() ? 'folder' : 'file'),
      );
      return items;
    },
    stat(path) {
      const target = realpathSync.native(`${root}/${path}`);
      const stats = statSync(target);
      const { size, mode } = stats;
      return { kind: stats.isDirectory() ? 'folder' : 'file', real: reportPath(root, target), size, mode };
    },
    readLink: (link) => reportPath(root, resolve(dirname(`${root}/${link}`), readlinkSync(`${root}/${link}`))),
    read: (path, name, maxBytes) => readSource(`${root}/${path}`, name, maxBytes),
    copy(path, to) {
      if (statSync(`${root}/${path}`).isFile()) copyFileSync(`${root}/${path}`, to, constants.COPYFILE_FICLONE);
    },
  };
}

/** `base` as it would be with these texts saved as UTF-8, in new files and folders too. Their paths hold no link. */
export function withUnsaved(base: FileSystem, texts: ReadonlyMap<string, string>): FileSystem {
  const added = new Map<string, Map<string, ItemKind>>();
  for (const file of texts.keys()) {
    for (let path = file; path !== ''; path = parentOf(path)) {
      const items = added.get(parentOf(path)) ?? new Map<string, ItemKind>();
      added.set(parentOf(path), items.set(nameOf(path), path === file ? 'file' : 'folder'));
    }
  }
  return {
    ...base,
    list(folder) {
      const items = added.get(folder);
      if (!items) return base.list(folder);
      return statusOf(base, folder) ? new Map([...items, ...base.list(folder)]) : items;
    },
    stat(path) {
      const text = texts.get(path);
      if (text === undefined && !added.has(path)) return base.stat(path);
      const kind = text === undefined ? 'folder' : 'file';
      return { kind, real: path, mode: 0o644, ...statusOf(base, path), size: Buffer.byteLength(text ?? '') };
    },
    read(path, name, maxBytes = INPUT_LIMITS.fileBytes) {
      const text = texts.get(path);
      if (text === undefined) return base.read(path, name, maxBytes);
      const bytes = Buffer.from(text);
      return bytes.length > maxBytes ? tooLarge(name, bytes.length, maxBytes) : decodeSource(name, bytes);
    },
    copy(path, to) {
      const text = texts.get(path);
      if (text === undefined) base.copy(path, to);
      else writeFileSync(to, text, { mode: statusOf(base, path)?.mode });
    },
  };
}
