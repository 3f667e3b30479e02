import { resolve } from 'node:path';
import type { CaseListReport } from '../core/cases-report.ts';
import { UsageError } from '../core/errors.ts';
import { groupBy } from '../core/lists.ts';
import { byCodePoint, quote } from '../core/text.ts';
import { discover } from '../loader/discover.ts';
import { ProjectReader } from '../loader/project-reader.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';
import { childPath, isWithin, joinPath, parentOf } from '../source/paths.ts';
import { placeOf, type Case, type Suite } from './case.ts';
import { findCaseFiles } from './find-files.ts';
import { TESTS_FOLDER } from './formats/document.ts';
import { casesOf, loadSuites, noCases } from './load-suites.ts';
import { planCases, type PlanOptions } from './plan.ts';

/** `cases list`. */
export function listCases(workspace: Workspace, options: PlanOptions & { requireSuites?: boolean }): CaseListReport {
  const { suites, cases, warnings } = planCases(workspace, options);
  const uncovered = findUncovered(workspace, suites);
  if (cases.length === 0 && uncovered.length === 0) throw noCases(suites);
  const verdict = options.requireSuites && uncovered.length > 0 ? 'fail' : cases.length > 0 ? 'pass' : 'incomplete';
  return { verdict, suites: describeSuites(cases), uncovered, warnings };
}

const describeSuites = (cases: readonly Case[]): CaseListReport['suites'] =>
  [...groupBy(cases, ({ suite }) => suite)].map(([suite, own]) => ({
    ...suite,
    cases: own.map(({ id, line, tags }) => ({ id, line, tags })),
  }));

/** Each folder in one of these is a module. */
const DEFAULT_MODULE_FOLDERS = ['modules'];

/** A skill needs a suite in its own `__tests__` folder. A module needs one anywhere inside it. */
function findUncovered({ root, config }: Workspace, suites: readonly Suite[]): CaseListReport['uncovered'] {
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

/** `cases validate`: checks one file, wherever it is. `file` is absolute. */
export function validateCases(workspace: Workspace, file: string): CaseListReport {
  const warnings: string[] = [];
  const suites = loadSuites(workspace, [file], (problem) => warnings.push(`${problem}, so it cannot be run from here`));
  const cases = casesOf(suites);
  if (cases.length === 0) throw noCases(suites);
  warnings.push(...clashesOf(workspace, file, cases));
  return { verdict: 'pass', suites: describeSuites(cases), uncovered: [], warnings };
}

/** Only a warning, since a candidate may be meant to replace the file that it clashes with. */
function clashesOf(workspace: Workspace, file: string, cases: readonly Case[]): string[] {
  const { root, config } = workspace;
  try {
    const paths = config.cases?.dataset;
    const others = findCaseFiles(root, paths && { base: root, paths }, () => {}).filter(
      (each) => each !== resolve(file),
    );
    const taken = new Map(casesOf(loadSuites(workspace, others)).map((each) => [each.id, placeOf(each)]));
    return cases.flatMap(({ id }) => (taken.has(id) ? `the id ${quote(id)} is already used at ${taken.get(id)}` : []));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return [`its ids were not compared with the project's: ${error.message.split('\n')[0]}`];
  }
}
