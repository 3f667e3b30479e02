import type { CaseListReport } from '../core/cases-report.ts';
import { byCodePoint } from '../core/text.ts';
import { discover } from '../loader/discover.ts';
import { ProjectReader } from '../loader/project-reader.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';
import { childPath, isWithin, joinPath, parentOf } from '../source/paths.ts';
import type { Suite } from './case.ts';
import { TESTS_FOLDER } from './formats/document.ts';

/** Each folder in one of these is a module. */
const DEFAULT_MODULE_FOLDERS = ['modules'];

/** A skill needs a suite in its own `__tests__` folder. A module needs one anywhere inside it. */
export function findUncovered({ root, config }: Workspace, suites: readonly Suite[]): CaseListReport['uncovered'] {
  const tree = new FileTree(root);
  const realOf = (path: string) => {
    const entry = tree.find(path);
    return entry.kind === 'folder' ? entry.real : path;
  };
  const homes = new Set(suites.filter(({ cases }) => cases.length > 0).map(({ file }) => realOf(parentOf(file))));
  const skills = discover(new ProjectReader(tree))
    .plugins.flatMap(({ documents }) => documents)
    .filter(({ kind, folder }) => kind === 'skill' && !homes.has(realOf(childPath(folder, TESTS_FOLDER))))
    .map(({ name, file }) => ({ kind: 'skill' as const, name, path: file.path }));
  const modules = (config.cases?.module_folders ?? DEFAULT_MODULE_FOLDERS)
    .flatMap((shelf) =>
      tree.list(shelf).map((name) => ({ kind: 'module' as const, name, path: joinPath(shelf, name) })),
    )
    .filter(({ name, path }) => tree.isFolder(path) && !/^(\.|__|node_modules$)/.test(name))
    .filter(({ path }) => ![...homes].some((home) => isWithin(realOf(path), home)));
  const byPath = new Map([...skills, ...modules].map((each) => [each.path, each]));
  return [...byPath.values()].sort((a, b) => byCodePoint(a.path, b.path));
}
