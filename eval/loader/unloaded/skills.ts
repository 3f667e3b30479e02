// What lies in a folder of skills, and is not loaded as one.
import type { FileTree } from '../../source/file-tree.ts';
import { childPath, foldersAbove, nameOf, parentOf } from '../../source/paths.ts';
import { isClosedAtRoot, SKILL_FILE } from '../documents.ts';
import type { UnloadedFile } from '../model.ts';
import { isAuthorsNote } from '../path-hints.ts';
import { hasDescription, seemsDeliberate, isSkillFile, misplaced } from './clues.ts';

const SHARED_FOLDER =
  /^_|^(shared|common|lib|utils?|assets|references?|scripts|templates?|docs|tests?|evals?|examples?|data|generated.*|dist|build|out)$|-workspace$/;

/** Where a manifest lists its skills, those that lie too deep were left out of the list. */
export function unloadedInSkills(tree: FileTree, folder: string, isListed = false): UnloadedFile[] {
  const expected = (name: string) => childPath(folder, `${name}/${SKILL_FILE}`);
  // A SKILL.md at the top of the root is one skill, and everything below it is that skill's own.
  if (folder === '' && tree.isFile(SKILL_FILE)) return [];
  return tree.list(folder).flatMap((name): UnloadedFile[] => {
    const path = childPath(folder, name);
    if (name.startsWith('.') || name === 'node_modules' || isClosedAtRoot(tree, path)) return [];
    if (!tree.isFolder(path)) {
      if (isSkillFile(name)) return [misplaced(path, folder === '' ? SKILL_FILE : expected('<name>'))];
      const described = name.endsWith('.md') && folder !== '' && !isAuthorsNote(path) && hasDescription(tree, path);
      return described ? [misplaced(path, expected(name.slice(0, -3)))] : [];
    }
    if (tree.find(expected(name)).kind !== 'missing') {
      // A SKILL.md directly in skills/ makes that folder one skill, and hides those below it.
      return tree.isFile(childPath(folder, SKILL_FILE))
        ? [misplaced(expected(name), `a folder with no ${SKILL_FILE} above it`)]
        : [];
    }
    const files = tree.isLeftOut(path) ? [] : tree.walk(path);
    const named = files.filter(isSkillFile);
    const homes = new Set(named.map(parentOf));
    // A SKILL.md below another is one of that skill's pages.
    const outermost = named.filter((file) => !foldersAbove(parentOf(file)).some((above) => homes.has(above)));
    if (named.length > 0)
      return outermost.map((file) => {
        const right = expected(nameOf(parentOf(file)));
        const isDeep = parentOf(file) !== path;
        const mayBeDeliberate = isDeep && (isListed || tree.isFile(right) || SHARED_FOLDER.test(name));
        return misplaced(file, right, mayBeDeliberate || (isDeep && seemsDeliberate(tree, folder, file)));
      });
    const likely = (file: string) => new Set([`${name}.md`, 'index.md', 'readme.md']).has(nameOf(file).toLowerCase());
    const meant = files
      .filter((file) => parentOf(file) === path && (/\/skill\.\w+(\.\w+)?$/i.test(file) || likely(file)))
      .filter((file) => hasDescription(tree, file));
    if (meant.length > 0 || folder === '' || SHARED_FOLDER.test(name))
      return meant.map((file) => misplaced(file, expected(name), SHARED_FOLDER.test(name)));
    // A folder that holds only folders gathers other things than one skill's.
    return files.some((file) => parentOf(file) === path) ? [{ path, reason: { kind: 'no-skill-file' } }] : [];
  });
}
