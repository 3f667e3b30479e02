// What a file's name and first lines say about whether it was meant as a component.
import type { FileTree } from '../../source/file-tree.ts';
import { pathBelow } from '../../source/paths.ts';
import type { UnloadedFile } from '../model.ts';
import { isSample, saysDraft } from '../path-hints.ts';

export const misplaced = (path: string, expected: string, mayBeDeliberate = false): UnloadedFile => ({
  path,
  reason: { kind: 'misplaced', expected, mayBeDeliberate },
});
export const isSkillFile = (path: string): boolean => /(^|\/)skills?\.md$/i.test(path);

/** A file that the host does not load is no finding for being unreadable, so it is only peeked at. */
export const topOfFile = (tree: FileTree, path: string): string => tree.peek(path)?.text.slice(0, 4096) ?? '';

export const hasDescription = (tree: FileTree, path: string): boolean =>
  /^---\s*\n(.*\n){0,20}?description:/.test(topOfFile(tree, path));

export function seemsDeliberate(tree: FileTree, top: string, path: string): boolean {
  return isSample(pathBelow(top, path)) || saysDraft(tree.glance(path)?.text ?? '');
}
