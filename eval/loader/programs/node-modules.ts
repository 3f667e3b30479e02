// How Node and its kin find a module, and which packages an installed plugin has.
import { isBuiltin } from 'node:module';
import { LOCKFILES } from '../../core/host/files.ts';
import type { Data } from '../../source/data.ts';
import { childPath, joinPath, parentOf } from '../../source/paths.ts';
import type { InterpreterName } from '../../source/scripts/interpreters.ts';
import type { Import, ModuleFormat } from '../../source/scripts/javascript.ts';
import { LONGEST_PATH } from '../../source/scripts/shell/values.ts';
import { DEPENDENCY_FIELDS } from '../packages.ts';
import type { ProjectReader } from '../project-reader.ts';
import type { Target } from './model.ts';
import { findInRoot, foldersUp, isMachinePath, type PluginFiles } from './resolve-path.ts';

const REQUIRE_EXTENSIONS = ['.js', '.json', '.node'];
const ANY_EXTENSIONS = ['.ts', '.tsx', ...REQUIRE_EXTENSIONS, '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.d.ts'];

export const packageIn = (reader: ProjectReader, folder: string): Data | undefined =>
  reader.json(childPath(folder, 'package.json'), 'data');

/** The format that a file's name or its nearest package.json fixes. */
export function formatOf(reader: ProjectReader, within: PluginFiles, path: string): ModuleFormat | undefined {
  if (/\.[cm]js$/.test(path)) return path.endsWith('.mjs') ? 'module' : 'commonjs';
  const folder = foldersUp(within, parentOf(path)).find((each) => within.tree.isFile(childPath(each, 'package.json')));
  const type = folder === undefined ? undefined : packageIn(reader, folder)?.get('type').value;
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

export function resolveImport(
  reader: ProjectReader,
  within: PluginFiles,
  from: string,
  { specifier, form }: Import,
  runner?: InterpreterName,
): Target {
  if (specifier.length > LONGEST_PATH) return undefined;
  if (isMachinePath(specifier.replace(/^file:\/\//, ''))) return { kind: 'machine' };
  if (!/^\.\.?(\/|$)/.test(specifier))
    return runner === 'node' || runner === 'tsx' ? findPackage(reader, within, from, specifier, runner) : undefined;
  const path = joinPath(parentOf(from), specifier.replace(/[?#].*/, ''));
  const withEach = (extensions: readonly string[]) => [
    path,
    ...extensions.map((extension) => path + extension),
    ...extensions.map((extension) => childPath(path, `index${extension}`)),
    childPath(path, 'package.json'),
  ];
  const loosely = [
    ...withEach(ANY_EXTENSIONS),
    ...['ts', 'tsx'].map((ending) => path.replace(/(?<=\.[cm]?)jsx?$/, ending)),
  ];
  const strictly = form === 'require' ? withEach(REQUIRE_EXTENSIONS) : [path];
  const candidates = runner === 'node' ? strictly : loosely;
  const target = findInRoot(within, candidates.find((each) => within.tree.isFile(each)) ?? path);
  const isFolder = target?.kind === 'found' && within.tree.isFolder(target.path);
  if (target?.kind !== 'missing' && !isFolder) return target;
  const miscased = candidates
    .map((each) => findInRoot(within, each))
    .find((each) => each?.kind === 'missing' && each.spelling);
  return miscased ?? { kind: 'missing', path, instead: loosely.find((each) => within.tree.isFile(each)) };
}

/** The host installs dependencies only for a package.json with a lockfile at the plugin's root. */
function findPackage(
  reader: ProjectReader,
  within: PluginFiles,
  from: string,
  specifier: string,
  runner: InterpreterName,
): Target {
  const { tree, plugin } = within;
  const name = /^(@[\w.-]+\/)?[\w.-]+(?=\/|$)/.exec(specifier)?.[0];
  if (plugin.kind === 'project' || !name || isBuiltin(specifier)) return undefined;
  const provides = (folder: string) =>
    tree.find(childPath(folder, `node_modules/${name}`)).kind !== 'missing' ||
    packageIn(reader, folder)?.get('name').value === name ||
    // Its `paths` may give the name to a file.
    (runner === 'tsx' && /"(paths|baseUrl|extends)"/.test(tree.peek(childPath(folder, 'tsconfig.json'))?.text ?? ''));
  if (foldersUp(within, parentOf(from)).some(provides)) return undefined;
  if (!tree.isFile(childPath(plugin.folder, 'package.json'))) return { kind: 'package', cause: 'no-manifest' };
  if (!hasLockfile(within)) return { kind: 'package', cause: 'no-lockfile' };
  const manifest = packageIn(reader, plugin.folder);
  const declared =
    !manifest ||
    manifest.get('workspaces').exists ||
    DEPENDENCY_FIELDS.some((field) => manifest.get(field).get(name).exists);
  const locked = () =>
    tree.peek(childPath(plugin.folder, 'package-lock.json'))?.text.includes(`"node_modules/${name}"`);
  return declared || locked() ? undefined : { kind: 'package', cause: 'undeclared' };
}

export const hasLockfile = ({ tree, plugin }: PluginFiles): boolean =>
  LOCKFILES.some((name) => tree.isFile(childPath(plugin.folder, name)));
