// Finds files that look like components. The project loader drops those that some plugin does load.
import { MARKETPLACE_FILE } from '../../core/host/files.ts';
import { lookUp } from '../../core/objects.ts';
import type { Data } from '../../source/data.ts';
import type { FileTree } from '../../source/file-tree.ts';
import { childPath, isWithin, nameOf, parentOf } from '../../source/paths.ts';
import { SKILL_FILE } from '../documents.ts';
import type { UnloadedFile } from '../model.ts';
import { isAuthorsNote } from '../path-hints.ts';
import { hasDescription, seemsDeliberate, misplaced } from './clues.ts';
import { misplacedJsonFiles } from './json-files.ts';
import { inManifestFolder, misnamedFiles, misnamedFolders } from './misnamed.ts';
import { unloadedInSkills } from './skills.ts';

const REPLACED_FOLDERS = { skills: 'skills', commands: 'commands', agents: 'agents', outputStyles: 'output-styles' };

const REPOSITORY_MARKS = ['.git', '.github', '.gitignore', MARKETPLACE_FILE];

export function unloadedInPlugin(
  tree: FileTree,
  root: string,
  fields: readonly Data[],
  listsSkills: boolean,
): UnloadedFile[] {
  const inside = (path: string) => childPath(root, path);
  return [
    ...unloadedInSkills(tree, inside('skills'), listsSkills),
    ...misnamedFolders(tree, root),
    ...misnamedFiles(tree, root),
    ...(readsCommandsFolder(fields) ? hidersOfCommands(tree, inside('commands'), true) : []),
    ...inManifestFolder(tree, root),
    ...misplacedJsonFiles(tree, root, fields),
    ...(tree.isFile(inside(SKILL_FILE)) ? [misplaced(inside(SKILL_FILE), inside(`skills/<name>/${SKILL_FILE}`))] : []),
    ...fields.flatMap((field) => replacedBy(tree, root, field)),
    ...unloadedClaudeMd(tree, root),
  ];
}

export function unloadedInClaudeFolder(tree: FileTree, folder: string): UnloadedFile[] {
  const hookFiles = ['hooks.json', 'hooks/hooks.json'].map((name) => childPath(folder, name));
  return [
    ...unloadedInSkills(tree, childPath(folder, 'skills')),
    ...misnamedFolders(tree, folder),
    ...misnamedFiles(tree, folder),
    ...hidersOfCommands(tree, childPath(folder, 'commands'), false),
    ...hookFiles.filter((path) => tree.isFile(path)).map((path) => misplaced(path, childPath(folder, 'settings.json'))),
  ];
}

/** The files in the default folder that a manifest's field takes the place of. */
function replacedBy(tree: FileTree, root: string, field: Data): UnloadedFile[] {
  // A field that names a folder of agents is rejected whole, which says more than a finding for each file.
  if (field.key === 'agents' && field.oneOrMany().some(({ string }) => !string?.endsWith('.md'))) return [];
  const name = lookUp(REPLACED_FOLDERS, field.key);
  if (!name) return [];
  const folder = childPath(root, name);
  const isSkills = name === 'skills';
  const files = isSkills
    ? tree.list(folder).map((skill) => `${folder}/${skill}/${SKILL_FILE}`)
    : tree.walk(folder).filter((path) => /\.md$/i.test(path) && !isAuthorsNote(path));
  return files
    .filter((path) => tree.isFile(path))
    .map((path) => {
      // A page with no description in a subfolder is a part of some command.
      const isPart = !isSkills && parentOf(path) !== folder && !hasDescription(tree, path);
      return {
        path,
        reason: { kind: 'replaced', field, mayBeDeliberate: isPart || seemsDeliberate(tree, root, path) },
      };
    });
}

/** At the top of a repository, the file is for those who work there. */
function unloadedClaudeMd(tree: FileTree, root: string): UnloadedFile[] {
  const path = childPath(root, 'CLAUDE.md');
  const isRepository = REPOSITORY_MARKS.some((name) => tree.find(childPath(root, name)).kind !== 'missing');
  if (isRepository || !tree.isFile(path)) return [];
  return [{ path, reason: { kind: 'claude-md', text: tree.peek(path)?.text ?? '' } }];
}

const readsCommandsFolder = (fields: readonly Data[]): boolean =>
  fields
    .filter(({ key }) => key === 'commands')
    .every((field) => field.oneOrMany().some(({ string }) => /^\.\/commands\/?$/.test(string ?? '')));

/** A skill.md in any letter case makes its folder one skill. In a project, the folders below it still load. */
function hidersOfCommands(tree: FileTree, top: string, hidesBelow: boolean): UnloadedFile[] {
  const pages = tree.walk(top).filter((path) => path.endsWith('.md') && !isAuthorsNote(path));
  return pages
    .filter((path) => nameOf(path).toLowerCase() === 'skill.md')
    .flatMap((path): UnloadedFile[] => {
      const folder = parentOf(path);
      const isCertain = folder === top;
      // Below the top, a SKILL.md is most likely meant as a skill.
      if (!isCertain && nameOf(path) === SKILL_FILE) return [];
      const hidden = pages
        .filter((page) => page !== path && (hidesBelow ? isWithin(folder, page) : parentOf(page) === folder))
        .filter((page) => isCertain || hasDescription(tree, page));
      return hidden.length > 0
        ? [{ path, isChecked: true, reason: { kind: 'hides-commands', hidden, isCertain } }]
        : [];
    });
}
