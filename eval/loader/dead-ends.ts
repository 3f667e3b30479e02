// What is known about a path or an anchor that leads nowhere.
import { nearNames } from '../core/suggest.ts';
import { formatCount } from '../core/text.ts';
import type { FileTree } from '../source/file-tree.ts';
import { anchorsOf, decode, type LinkCandidate } from '../source/links.ts';
import { joinPath, parentOf } from '../source/paths.ts';
import type { SourceFile } from '../source/source-file.ts';
import type { DeadAnchor, DeadPath } from './model.ts';

/** In one file. */
export const MOST_DEAD_ENDS = 1000;
export const TOO_MANY_DEAD_ENDS = `no paths were checked after the first ${formatCount(MOST_DEAD_ENDS)} that lead to no file`;
/** Anchors that GitHub supplies itself. */
const GIVEN_ANCHOR = /^(?:top|readme|l\d+(?:-l\d+)?|user-content-.*)$/;

/** `rest` is the end of the path as written, and `base` is the folder where it starts. */
export function describePath(
  tree: FileTree,
  base: string,
  rest: string,
): Pick<DeadPath, 'path' | 'target' | 'neighbours' | 'nearFolder'> {
  const path = joinPath(base, rest);
  const target = tree.find(path);
  const nearFolder = target.kind === 'missing' ? findNearFolder(tree, base, rest.split('/')) : undefined;
  return { path, target, neighbours: tree.list(parentOf(path)), nearFolder };
}

function findNearFolder(tree: FileTree, base: string, parts: readonly string[]): DeadPath['nearFolder'] {
  const pathOf = (some: readonly string[]) => joinPath(base, some.join('/'));
  const index = parts.slice(0, -1).findIndex((_, i) => !tree.isFolder(pathOf(parts.slice(0, i + 1))));
  const wrong = parts[index];
  if (wrong === undefined) return undefined;
  const [right, another] = nearNames(wrong, tree.list(pathOf(parts.slice(0, index)))).filter((name) =>
    tree.isFile(pathOf(parts.with(index, name))),
  );
  return right === undefined || another
    ? undefined
    : { wrong: parts.join('/'), right: parts.with(index, right).join('/') };
}

/** `path` is the file that the link leads to. */
export function checkAnchor(
  tree: FileTree,
  from: { readonly file: SourceFile; readonly bodyStart: number },
  { anchor }: Pick<LinkCandidate, 'anchor'>,
  path: string,
): DeadAnchor[] {
  const page = anchor && /\.md$/i.test(path) && tree.peek(path);
  if (!page) return [];
  const name = decode(anchor.written.slice(1)).toLowerCase();
  return anchorsOf(page).has(name) || GIVEN_ANCHOR.test(name) ? [] : [{ ...from, ...anchor, name, page }];
}
