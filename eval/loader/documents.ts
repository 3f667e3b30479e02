import type { FileTree } from '../source/file-tree.ts';
import { childPath, isWithin, parentOf, pathBelow } from '../source/paths.ts';
import type { Document, DocumentKind } from './model.ts';
import type { ProjectReader } from './project-reader.ts';

export const SKILL_FILE = 'SKILL.md';

export const isSkillOrCommand = ({ kind }: Document): boolean => kind === 'skill' || kind === 'command';

/** The root may hold anything, such as a container's data, so a folder there that we cannot list is no skill or plugin. */
export const isClosedAtRoot = (tree: FileTree, path: string): boolean => parentOf(path) === '' && tree.isClosed(path);

/** The skills one level below a folder. */
export function skillsIn(reader: ProjectReader, folder: string): Document[] {
  const { tree } = reader;
  if (!isListable(reader, folder)) return [];
  return tree.list(folder).flatMap((name) => {
    const path = childPath(folder, name);
    if (isClosedAtRoot(tree, path)) return [];
    return isListable(reader, path) ? reader.document('skill', childPath(path, SKILL_FILE)) : [];
  });
}

/** A skill's own folder, or else a folder of skills. */
export const skillsAt = (reader: ProjectReader, folder: string): Document[] =>
  reader.tree.isFolder(folder) && reader.tree.find(childPath(folder, SKILL_FILE)).kind !== 'missing'
    ? reader.document('skill', childPath(folder, SKILL_FILE))
    : skillsIn(reader, folder);

/** One Markdown file, or all of them below a folder. */
export function markdownAt(reader: ProjectReader, kind: DocumentKind, path: string): Document[] {
  const { tree } = reader;
  if (tree.isFile(path)) return /\.md$/i.test(path) ? reader.document(kind, path) : [];
  if (!isListable(reader, path)) return [];
  const subfoldersOf = (file: string) => parentOf(pathBelow(path, file)).split('/').filter(Boolean);
  // The host loads what is ignored too, and other components may name it.
  const files = tree
    .walk(path, undefined, { ignoredToo: true })
    .filter((file) => /\.md$/i.test(file) || !tree.isFile(file));
  // Among commands, a folder with a SKILL.md is one skill, and its other files are that skill's.
  const skillFolders = kind === 'command' ? files.filter((file) => file.endsWith(`/${SKILL_FILE}`)).map(parentOf) : [];
  return files.flatMap((file) => {
    if (!skillFolders.some((folder) => isWithin(folder, file))) return reader.document(kind, file, subfoldersOf(file));
    return file.endsWith(`/${SKILL_FILE}`) ? reader.document('skill', file, subfoldersOf(file).slice(0, -1)) : [];
  });
}

/** A workflow is named by the `meta` object at the top of its script. */
export const workflowsAt = ({ tree }: ProjectReader, path: string): string[] =>
  (tree.isFile(path) ? [path] : tree.walk(path))
    .filter((file) => /\.[cm]?[jt]s$/.test(file))
    .flatMap(
      (file) => /\bmeta ?= ?\{[^]{0,2000}?\bname["']?: ?["'`]([\w:-]+)/.exec(tree.peek(file)?.text ?? '')?.[1] ?? [],
    );

/** A link that cannot be followed is read, so that the tree records why. */
function isListable({ tree }: ProjectReader, path: string): boolean {
  const { kind } = tree.find(path);
  if (kind === 'broken' || kind === 'outside') tree.read(path);
  return kind === 'folder';
}
