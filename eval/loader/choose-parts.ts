import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { groupBy } from '../core/lists.ts';
import { diskFiles } from '../source/file-system.ts';
import { isInside, reportPath } from '../source/paths.ts';
import { findRoot, isFolder } from './find-root.ts';
import { hasSettings, openWorkspace, type Workspace } from './workspace.ts';

/** What the user asked to lint. */
export interface Request {
  readonly cwd: string;
  readonly root?: string;
  /** From `root` when that is given. */
  readonly paths?: readonly string[];
  /** Absolute. */
  readonly configFile?: string;
  readonly updateKnown?: boolean;
}

/** The paths that one root governs. */
interface Part {
  readonly workspace: Workspace;
  /** Relative to the root. Absent for all of it. */
  readonly paths?: readonly string[];
}

export interface Choice {
  /** The folder from which the report's paths start. Absolute. */
  readonly base: string;
  readonly parts: readonly [Part, ...Part[]];
  /** When just one folder was asked for, that folder as a root of its own. */
  readonly folder?: Workspace;
  /** The files that belong to no root. Absolute. */
  readonly rootless: readonly string[];
}

/** Finds the root of each path. */
export function chooseParts(request: Request, env: Environment): Choice {
  const { cwd, root, configFile } = request;
  const start = resolve(cwd, root ?? '.');
  const paths = [...new Set(request.paths?.map((path) => resolve(start, path)))];
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new UsageError(`${missing} does not exist`);
  const [first = start] = paths;
  if (paths.length === 0 || (root === undefined && paths.length === 1 && isFolder(first)))
    return chooseFolder(first, request, env);

  const stated = root === undefined ? undefined : chooseFolder(start, request, env).parts[0].workspace.root;
  const outside = stated && paths.find((path) => !isInside(start, path));
  if (outside) throw new UsageError(`${outside} is not in the root, ${start}`);
  const groups = groupBy(paths, (path) => stated ?? findRoot(path, env) ?? (isFolder(path) ? path : ''));
  const rootless = groups.get('') ?? [];
  groups.delete('');
  const [part, ...others] = [...groups].map(([top, own]) => partOf(openWorkspace(top, configFile), own));
  if (!part) throw new UsageError(`${first} is no part of a plugin, marketplace, .claude folder or skill`);
  let base = paths.every((path) => isInside(start, path)) ? start : part.workspace.root;
  while (!paths.every((path) => isInside(base, path)) && dirname(base) !== base) base = dirname(base);
  return { base, parts: [part, ...others], rootless };
}

function chooseFolder(path: string, { configFile, updateKnown }: Request, env: Environment): Choice {
  const folder = openWorkspace(path, configFile);
  // The globs of a given config start from the folder.
  const root = configFile === undefined ? (findRoot(path, env) ?? path) : path;
  // With no settings above it, the first known findings go where scripts look for them: in the folder that was named.
  const standsAlone = root === path || (updateKnown && !hasSettings(diskFiles(root)));
  const part = standsAlone ? { workspace: folder } : partOf(openWorkspace(root), [path]);
  return { base: path, parts: [part], folder, rootless: [] };
}

function partOf(workspace: Workspace, absolute: readonly string[]): Part {
  const paths = absolute.map((path) => reportPath(workspace.root, path));
  return paths.includes('') ? { workspace } : { workspace, paths };
}
