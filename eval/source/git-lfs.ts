// Git LFS keeps a pointer in the repository in place of a file: https://github.com/git-lfs/git-lfs/blob/main/docs/spec.md
import { keptIn } from '../core/lists.ts';
import type { FileTree } from './file-tree.ts';
import { matchPaths } from './globs.ts';
import { childPath, foldersAbove, pathBelow } from './paths.ts';

export const POINTER_START = 'version https://git-lfs.github.com/spec/v1\n';

export const pointerTo = (sha256: string, size: number): string =>
  `${POINTER_START}oid sha256:${sha256}\nsize ${size}\n`;

/** Gives a test of whether the root's .gitattributes files put a path in Git LFS. */
export function lfsTestOf(tree: FileTree): (path: string) => boolean {
  const lines = new Map<string, ReturnType<typeof filtersIn>>();
  const linesOf = (folder: string) =>
    keptIn(lines, folder, () => filtersIn(tree.glance(childPath(folder, '.gitattributes'))?.text ?? ''));
  return (path) => {
    // The nearest file decides, and in it the last line.
    for (const folder of foldersAbove(path).toSorted((a, b) => b.length - a.length)) {
      const line = linesOf(folder).findLast(({ matches }) => matches(pathBelow(folder, path)));
      if (line) return line.isLfs;
    }
    return false;
  };
}

const filtersIn = (text: string) =>
  [...text.matchAll(/^[ \t]*(?:"(.{1,500}?)"|([^#\s]\S{0,500}))[ \t](?:.*[ \t])?([-!]?filter(?:=\S*)?)(?!\S)/gm)].map(
    ([, quoted, pattern = quoted ?? '', filter]) => {
      const glob = pattern.replaceAll('[[:space:]]', ' ').replace(/[(){}!]/g, '\\$&');
      return {
        matches: matchPaths([glob.includes('/') ? glob.replace(/^\//, '') : `**/${glob}`]),
        isLfs: filter === 'filter=lfs',
      };
    },
  );
