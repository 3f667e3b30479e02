import { posix, resolve } from 'node:path';
import type { CaseListReport } from '../../core/cases-report.ts';
import type { Environment } from '../../core/environment.ts';
import { byCodePoint } from '../../core/text.ts';
import { openSearch } from '../../loader/open-search.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { FileTree } from '../../source/file-tree.ts';
import { childPath, isWithin, joinPath, nameOf, normalizePath, parentOf } from '../../source/paths.ts';
import type { Suite } from '../case.ts';
import { DOCUMENT_ENDINGS, TESTS_FOLDER } from '../formats/document.ts';
import { findPlugins } from '../own-skills.ts';

type Gap = CaseListReport['uncovered'][number];

const DEFAULT_MODULE_FOLDERS = ['modules'];

/** What describes a module or its tools, and is not one. */
const BESIDE_MODULES =
  /^(\.|__)|^(node_modules|(readme|changelog|license|contributing)\.md|(package|package-lock|tsconfig)\.json)$|(^|[.-])schema\.json$|\.eval\.ya?ml$/i;

/**
 * A skill needs a suite in its own `__tests__` folder, unless its absolute folder is among those `tested`. Each
 * document in a folder of modules needs a suite of its own.
 */
export async function findUncovered(
  workspace: Workspace,
  env: Environment,
  all: readonly Suite[],
  tested: ReadonlySet<string>,
): Promise<Gap[]> {
  const { root, config } = workspace;
  const tree = new FileTree(root);
  const realOf = (path: string) => {
    const entry = tree.find(path);
    return 'real' in entry ? entry.real : path;
  };
  const suites = all.filter(({ cases }) => cases.length > 0);
  const homes = new Set(suites.map(({ file }) => realOf(parentOf(file))));
  const checked = new Set(suites.flatMap(({ document }) => (document === undefined ? [] : realOf(document))));
  const skills = findPlugins((await openSearch(workspace, env)).tree)
    .flatMap(({ documents }) => documents)
    .filter(({ kind }) => kind === 'skill');
  const gaps = skills
    .filter(
      ({ folder }) =>
        !homes.has(realOf(childPath(folder, TESTS_FOLDER))) && !tested.has(resolve(tree.root, realOf(folder))),
    )
    .map(({ name, file }): Gap => ({ kind: 'skill', name, path: file.path }));

  for (const shelf of (config.cases?.module_folders ?? DEFAULT_MODULE_FOLDERS).map(normalizePath)) {
    const documents = tree.walk(shelf, isModuleName).filter(isDocument);
    const unchecked = documents.filter(
      (path) =>
        !checked.has(realOf(path)) && !skills.some(({ folder }) => isWithin(shelf, folder) && isWithin(folder, path)),
    );
    // A folder of code has no document, so any suite inside it will do.
    const bare = tree
      .list(shelf)
      .filter(isModuleName)
      .map((name) => joinPath(shelf, name))
      .filter((folder) => tree.isFolder(folder) && !documents.some((path) => isWithin(folder, path)))
      .filter((folder) => ![...homes].some((home) => isWithin(realOf(folder), home)));
    for (const path of [...unchecked, ...bare])
      gaps.push({ kind: 'module', name: posix.relative(shelf, path).replace(ENDING, ''), path });
  }
  return [...new Map(gaps.map((gap) => [gap.path, gap])).values()].sort((a, b) => byCodePoint(a.path, b.path));
}

const ENDING = new RegExp(`\\.(${DOCUMENT_ENDINGS.join('|')})$`);
const isModuleName = (name: string): boolean => !BESIDE_MODULES.test(name);
const isDocument = (path: string): boolean => ENDING.test(path) && isModuleName(nameOf(path));
