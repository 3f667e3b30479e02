// Components whose file or folder is not named as the host wants it.
import type { FileTree } from '../../source/file-tree.ts';
import { childPath, nameOf, pathBelow } from '../../source/paths.ts';
import type { UnloadedFile } from '../model.ts';
import { hasDescription, isSkillFile, misplaced, topOfFile } from './clues.ts';

const COMPONENT_FOLDERS = ['skills', 'commands', 'agents', 'output-styles', 'hooks', 'monitors'];

const isComponentFile = (folder: string, path: string): boolean => {
  if (folder === 'skills') return isSkillFile(path);
  return folder === 'hooks' || folder === 'monitors' ? nameOf(path) === `${folder}.json` : path.endsWith('.md');
};

/** Components that were put beside the manifest. */
export const inManifestFolder = (tree: FileTree, root: string): UnloadedFile[] =>
  COMPONENT_FOLDERS.flatMap((folder) => {
    const wrong = childPath(root, `.claude-plugin/${folder}`);
    return tree
      .walk(wrong)
      .filter((path) => isComponentFile(folder, path))
      .map((path) => {
        const expected = childPath(root, `${folder}/${pathBelow(wrong, path)}`);
        return misplaced(path, expected, tree.isFile(expected));
      });
  });

/** Another tool's `agents/openai.yaml` has no such fields at its top level. */
const isAgentInYaml = (tree: FileTree, path: string): boolean =>
  /(^|\/)agents\/[^/]+\.ya?ml$/.test(path) &&
  !tree.isFile(path.replace(/\w+$/, 'md')) &&
  /^name: .*\n(.*\n){0,20}?description:/.test(topOfFile(tree, path));

/** A command or agent that is not a `.md` file. */
export const misnamedFiles = (tree: FileTree, root: string): UnloadedFile[] =>
  ['commands', 'agents', 'output-styles']
    .flatMap((folder) => tree.walk(childPath(root, folder)))
    .filter(
      (path) =>
        /(\.(markdown|mdx|txt|ya?ml)|\/[^./]+)$/.test(path) &&
        (hasDescription(tree, path) || isAgentInYaml(tree, path)),
    )
    .map((path) => misplaced(path, `${path.replace(/(\.md)?\.\w+$/, '')}.md`));

/** `Skills/`, `agent/` or `output_styles/`. */
export function misnamedFolders(tree: FileTree, root: string): UnloadedFile[] {
  const stem = (name: string) => name.toLowerCase().replace(/[-_]|s$/g, '');
  return tree.list(root).flatMap((name) => {
    const right = COMPONENT_FOLDERS.find((folder) => folder !== name && stem(folder) === stem(name));
    if (!right) return [];
    const wrong = childPath(root, name);
    // Beside the right folder, a file that is in both is a copy for another tool. So is agent/skills/.
    const isCopy = (path: string) =>
      (right !== 'skills' && isSkillFile(path)) ||
      tree.find(childPath(root, `${right}/${pathBelow(wrong, path)}`)).kind !== 'missing';
    return tree
      .walk(wrong)
      .filter(
        (path) =>
          isComponentFile(right, path) && !isCopy(path) && (path.endsWith('.json') || hasDescription(tree, path)),
      )
      .map((path) => misplaced(path, childPath(root, `${right}/${pathBelow(wrong, path)}`)));
  });
}
