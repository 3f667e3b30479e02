import { posix } from 'node:path';
import type { FileTree } from '../../source/file-tree.ts';
import { childPath, isWithin, joinPath, nameOf, normalizePath, parentOf } from '../../source/paths.ts';
import { isScriptName } from '../../source/scripts/interpreters.ts';
import { isKnown, LONGEST_PATH } from '../../source/scripts/shell/values.ts';
import type { PluginParts } from '../model.ts';
import type { Target } from './model.ts';

// Shell values are absolute paths, in a made-up file system in which no path that an author could write leads to the root.

const MARK = '\uE000';
/** Deep enough that `..` cannot climb out and pass for a real path. */
const ROOT = `/${MARK}`.repeat(12);

/** The user's project, as a plugin sees it. */
export const USER_PROJECT = '/\uE002';

export const mounted = (path: string): string => (path === '' ? ROOT : `${ROOT}/${path}`);

/** The path from the root, which starts with `..` if it leads out; undefined for a path that is elsewhere. */
export function unmounted(path: string): string | undefined {
  if (!path.startsWith(`/${MARK}`)) return undefined;
  const isBelow = path.startsWith(`${ROOT}/`) && normalizePath(path) === path;
  return isBelow ? path.slice(ROOT.length + 1) : posix.relative(ROOT, path);
}

/** Whether a path that is shown to the user would hold a made-up part. */
export const isMadeUp = (text: string): boolean => /[\uE000-\uE002]/.test(text);

/** A plugin, and the tree that holds it. */
export interface PluginFiles {
  readonly tree: FileTree;
  readonly plugin: PluginParts;
}

const PERSONAL =
  /^(\/(Users|home)\/(?!Shared\/|linuxbrew\/|\uE001)[^/]+|\/root|([A-Za-z]:|\/mnt\/[a-z]|\/[a-z])[\\/]Users)[\\/]/;
const INSTALLED = /^~\/\.claude\/plugins\/(cache|marketplaces|repos)\/\w/;
/** Folders that the user's project is as likely to have as the plugin is. */
const COMMON = /^(docs?|src|tests?|\.(?!claude\/)[^/]*)\//;

export const isMachinePath = (path: string): boolean => PERSONAL.test(path) || INSTALLED.test(path);

/** Looks up a path of the root. Only a plugin is copied away from what lies around it. */
export function findInRoot({ tree, plugin }: PluginFiles, path: string): Target {
  if (!isWithin(plugin.folder, path)) return plugin.kind === 'plugin' ? { kind: 'outside' } : undefined;
  const entry = tree.find(path);
  return entry.kind === 'missing' ? { kind: 'missing', path, spelling: entry.spelling } : { kind: 'found', path };
}

/** Says where a path of a command leads. `bases` are the folders from which the author may have meant a relative one. */
export function resolvePath(within: PluginFiles, path: string, runs: boolean, bases: readonly string[]): Target {
  if (isMachinePath(path)) return { kind: 'machine' };
  if (!isKnown(path) || path.length > LONGEST_PATH) return undefined;
  const forward = path.replaceAll('\\', '/');
  const inRoot = unmounted(path);
  if (inRoot !== undefined) {
    // Two folders joined, as in `$A/$B`.
    if (isMadeUp(inRoot) && !inRoot.startsWith('..')) return undefined;
    const meant = unmounted(forward) ?? inRoot;
    return meant === inRoot
      ? findInRoot(within, inRoot)
      : { kind: 'missing', path: meant, instead: within.tree.isFile(meant) ? meant : undefined };
  }
  if (within.plugin.kind === 'project') return undefined;
  const relative = path.startsWith(`${USER_PROJECT}/`) ? path.slice(USER_PROJECT.length + 1) : path;
  if (/^([/~]|[A-Za-z]:)/.test(relative))
    return runs && within.plugin.kind === 'plugin' && endsInOwnFile(within, forward) ? { kind: 'machine' } : undefined;
  if (!runs && (!relative.includes('/') || COMMON.test(relative))) return undefined;
  // A bare skill is installed under .claude/skills, and a plugin is not.
  const spellings = [
    relative,
    ...(within.plugin.kind === 'plugin'
      ? [relative.replace(/^(\.claude\/(plugins\/[^/]+\/)?|plugins?\/([^/]+\/)??(?=hooks|scripts|skills))/, '')]
      : []),
  ];
  const own = bases
    .flatMap((base) => spellings.map((each) => joinPath(base, each)))
    .find((each) => isWithin(within.plugin.folder, each) && within.tree.isFile(each));
  return own === undefined ? undefined : { kind: 'relative', path: own };
}

function endsInOwnFile({ tree, plugin }: PluginFiles, path: string): boolean {
  const segments = path.split('/').slice(-6);
  return (
    isScriptName(path) &&
    !/^\/(usr|bin)\//.test(path) &&
    segments.slice(0, -1).some((_, index) => tree.isFile(childPath(plugin.folder, segments.slice(index).join('/'))))
  );
}

const filesByName = new WeakMap<PluginParts, Map<string, string>>();

/** A file of the plugin that differs from a missing one only in its extension, or only in its folder. */
export function findNamesake({ tree, plugin }: PluginFiles, path: string): string | undefined {
  const stem = (name: string) => name.slice(0, name.length - posix.extname(name).length);
  let files = filesByName.get(plugin);
  if (!files) {
    const paths = tree.walk(plugin.kind === 'project' ? '.claude' : plugin.folder).reverse();
    files = new Map(paths.flatMap((each) => [[nameOf(each), each] as const, [`${stem(each)}.*`, each] as const]));
    filesByName.set(plugin, files);
  }
  return files.get(`${stem(path)}.*`) ?? files.get(nameOf(path));
}

/** A folder and those above it, as far as the plugin goes. */
export function foldersUp({ plugin }: PluginFiles, folder: string): string[] {
  const folders = [folder];
  for (let path = folder; path !== plugin.folder && path !== ''; folders.push(path)) path = parentOf(path);
  return folders;
}
