import { groupBy } from '../../core/lists.ts';
import { childPath, isWithin, joinPath, nameOf, parentOf } from '../../source/paths.ts';
import type { PythonImport } from '../../source/scripts/python.ts';
import type { PluginParts } from '../model.ts';
import type { Target } from './model.ts';
import { findInRoot, foldersUp, type PluginFiles } from './resolve-path.ts';

export interface PythonSearch {
  /** The folder of the script that was started, which Python puts on its path. */
  readonly entryFolder: string;
  /** Whether the path may hold other folders of the plugin too. */
  readonly open: boolean;
  /** Whether code adds folders to the path, which may lie anywhere in the plugin. */
  readonly extendsPath: boolean;
  /** Whether installed packages are on the path, one of which may share its name with a folder of the plugin. */
  readonly managed: boolean;
}

/** The files that one import statement loads, or the reason that stops it. */
export function resolvePythonImport(
  within: PluginFiles,
  from: string,
  statement: PythonImport,
  search: PythonSearch,
): Target[] {
  const dots = /^\.*/.exec(statement.module)?.[0].length ?? 0;
  const names = statement.module.slice(dots).split('.').filter(Boolean);
  if (dots > 0)
    return loadFrom(within, joinPath(parentOf(from), '../'.repeat(dots - 1) || '.'), names, statement.members);
  const [top = ''] = names;
  if (statement.standard) return [];
  const { tree, plugin } = within;
  const { entryFolder, open, managed, extendsPath } = search;
  const has = (base: string, ending: string) => tree.isFile(childPath(base, top + ending));
  // A project is the user's whole repository, too large to search.
  const homes =
    plugin.kind === 'project'
      ? [entryFolder].filter((base) => has(base, '.py') || has(base, '/__init__.py'))
      : (homesOf(within).get(top) ?? []);
  const near = open ? [entryFolder, ...foldersUp(within, parentOf(from))] : [entryFolder];
  const bases = [...new Set(managed || extendsPath ? [...near, ...homes] : near)].filter((base) =>
    homes.includes(base),
  );
  const attempts = bases.map((base) => loadFrom(within, base, names, statement.members));
  const loaded = attempts.find((targets) => targets.every((target) => target?.kind === 'found'));
  if (loaded) return loaded;
  const [first] = bases;
  if (first !== undefined) {
    // With no __init__.py, the folder may be one part of a package that is spread over several.
    const isSurelyMeant =
      !open || (has(first, '/__init__.py') && (managed ? first === entryFolder : near.includes(first)));
    if (isSurelyMeant) return attempts[0] ?? [];
    const isBeside = first === entryFolder && !managed && !extendsPath;
    return isBeside
      ? (attempts[0] ?? []).map((each) => (each?.kind === 'missing' ? { ...each, mayBeInstalled: true } : each))
      : [];
  }
  // The folder above the plugin may be on the path.
  if (open && top === nameOf(plugin.folder)) return [];

  const beside = findInRoot(within, childPath(entryFolder, `${top}.py`));
  // No import can name a file with a hyphen. A script may be named so after the package that it wraps.
  const hyphenated = childPath(entryFolder, `${top.replaceAll('_', '-')}.py`);
  if (beside?.kind === 'missing' && hyphenated !== from && tree.isFile(hyphenated))
    return [{ ...beside, instead: hyphenated }];
  // The model may start a tool from another folder, or it may mean a package of the same name.
  const home = open ? undefined : homes.find((base) => has(base, '.py'));
  if (beside?.kind !== 'missing' || (!beside.spelling && home === undefined))
    return [{ kind: 'package', cause: 'python' }];
  return [{ ...beside, instead: home === undefined ? undefined : childPath(home, `${top}.py`) }];
}

/** The names that `from module import …` needs one of its files to bind. A package's own modules need no binding. */
export function namesTakenFrom({ tree }: PluginFiles, target: Target, { module, members }: PythonImport): string[] {
  if (target?.kind !== 'found') return [];
  const isPackage = nameOf(target.path) === '__init__.py';
  const name = isPackage ? nameOf(parentOf(target.path)) : nameOf(target.path).slice(0, -'.py'.length);
  const last = module.split('.').at(-1);
  if (last === '' ? !isPackage : name !== last) return [];
  // In `from a.a import b`, the first file is a/__init__.py.
  const beside = isPackage ? tree.list(parentOf(target.path)).map((each) => each.split('.')[0]) : [];
  return beside.includes(last) ? [] : members.filter((member) => member !== '*' && !beside.includes(member));
}

/** Whether a module was found only by a search of the whole plugin, so that another may be meant. */
export function isGuessed(
  within: PluginFiles,
  from: string,
  target: Target,
  { module }: PythonImport,
  entryFolder: string,
): boolean {
  const isBelow = (base: string) =>
    target?.kind === 'found' && target.path.startsWith(childPath(base, module.replaceAll('.', '/')));
  return !module.startsWith('.') && ![entryFolder, ...foldersUp(within, parentOf(from))].some(isBelow);
}

const homesByPlugin = new WeakMap<PluginParts, Map<string, string[]>>();

/** For each name of a module or package in the plugin, the folders that hold one. */
function homesOf({ tree, plugin }: PluginFiles): ReadonlyMap<string, readonly string[]> {
  let homes = homesByPlugin.get(plugin);
  if (!homes) {
    const modules = new Set<string>();
    const walked = tree.walk(plugin.folder);
    // An ignored folder is not walked, but may hold vendored packages at its top.
    const unwalked = [...tree.ignored].filter((folder) => isWithin(plugin.folder, folder));
    const tops = unwalked.flatMap((folder) =>
      tree.list(folder).map((name) => `${folder}/${name.replace(/\.py$/, '')}.py`),
    );
    for (const path of [...walked, ...tops].filter((each) => each.endsWith('.py'))) {
      for (const each of foldersUp({ tree, plugin }, path.slice(0, -3)).slice(0, -1)) modules.add(each);
    }
    homes = new Map([...groupBy(modules, nameOf)].map(([name, paths]) => [name, paths.map(parentOf)]));
    homesByPlugin.set(plugin, homes);
  }
  return homes;
}

function loadFrom(within: PluginFiles, base: string, names: readonly string[], members: readonly string[]): Target[] {
  const { tree } = within;
  const files: Target[] = [];
  const add = (path: string) => tree.isFile(path) && files.push({ kind: 'found', path });
  let folder = base;
  for (const name of names) {
    const parent = folder;
    folder = childPath(parent, name);
    if (add(childPath(folder, '__init__.py'))) continue;
    if (add(`${folder}.py`)) return files;
    if (tree.list(parent).some((each) => each.startsWith(`${name}.`) && /\.(so|pyd|pyc)$/.test(each))) return files;
    if (!tree.isFolder(folder)) return [findInRoot(within, `${folder}.py`)];
  }
  // A member is a module too, or else a name that __init__.py defines.
  const definesNames = add(childPath(folder, '__init__.py'));
  for (const member of members) {
    const path = childPath(folder, member);
    if (add(`${path}.py`) || add(`${path}/__init__.py`)) continue;
    if (!definesNames && member !== '*' && !tree.isFolder(path)) return [findInRoot(within, `${path}.py`)];
  }
  return files;
}
