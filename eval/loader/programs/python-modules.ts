import { childPath, joinPath, parentOf } from '../../source/paths.ts';
import type { PythonImport } from '../../source/scripts/python.ts';
import { findInRoot, findNamesake, foldersUp, type Site, type Target } from './resolve-path.ts';

export interface PythonSearch {
  /** The folder of the script that was started, which Python puts on its path. */
  readonly entryFolder: string;
  /** Whether the path may hold other folders of the plugin too. */
  readonly open: boolean;
}

/** The files that one import statement loads, or the fault that stops it. */
export function resolvePythonImport(site: Site, from: string, statement: PythonImport, search: PythonSearch): Target[] {
  const dots = /^\.*/.exec(statement.module)?.[0].length ?? 0;
  const names = statement.module.slice(dots).split('.').filter(Boolean);
  if (dots > 0)
    return loadFrom(site, joinPath(parentOf(from), '../'.repeat(dots - 1) || '.'), names, statement.members);
  const [top = ''] = names;
  if (statement.standard) return [];

  const bases = [search.entryFolder, ...(search.open ? foldersUp(site, parentOf(from)) : [])];
  // A folder with no Python in it is only a namesake of the package.
  const holds = (base: string) =>
    site.tree.isFile(childPath(base, `${top}.py`)) ||
    site.tree.walk(childPath(base, top)).some((path) => path.endsWith('.py'));
  const attempts = bases.filter(holds).map((base) => loadFrom(site, base, names, statement.members));
  const loaded = attempts.find((targets) => targets.every((target) => target?.kind === 'found'));
  if (loaded) return loaded;
  // With no __init__.py, the folder may be one part of a package that is spread over several.
  const isWhole = (base: string) => !search.open || site.tree.isFile(childPath(base, `${top}/__init__.py`));
  if (attempts[0]) return bases.some((base) => holds(base) && isWhole(base)) ? attempts[0] : [];

  const beside = findInRoot(site, childPath(search.entryFolder, `${top}.py`));
  if (beside?.kind === 'missing' && beside.spelling) return [beside];
  if (statement.standard === undefined) return [];
  const elsewhere = findNamesake(site, `${top}.py`);
  if (search.open) return elsewhere?.endsWith('.py') ? [{ kind: 'found', path: elsewhere }] : [];
  return [
    beside?.kind === 'missing' && elsewhere?.endsWith('.py')
      ? { ...beside, instead: elsewhere }
      : { kind: 'package', cause: 'python' },
  ];
}

function loadFrom(site: Site, base: string, names: readonly string[], members: readonly string[]): Target[] {
  const { tree } = site;
  const files: Target[] = [];
  const add = (path: string) => tree.isFile(path) && files.push({ kind: 'found', path });
  let folder = base;
  for (const name of names) {
    const parent = folder;
    folder = childPath(parent, name);
    if (add(childPath(folder, '__init__.py'))) continue;
    if (add(`${folder}.py`)) return files;
    if (tree.list(parent).some((each) => each.startsWith(`${name}.`) && /\.(so|pyd|pyc)$/.test(each))) return files;
    if (!tree.isFolder(folder)) return [findInRoot(site, `${folder}.py`)];
  }
  // A member is a module too, or else a name that __init__.py defines.
  const definesNames = add(childPath(folder, '__init__.py'));
  for (const member of members) {
    const path = childPath(folder, member);
    if (!add(`${path}.py`) && !add(`${path}/__init__.py`) && !definesNames && member !== '*' && !tree.isFolder(path)) {
      return [findInRoot(site, `${path}.py`)];
    }
  }
  return files;
}
