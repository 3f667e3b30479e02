import type { ChildProcess } from 'node:child_process';
import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { pathVariableOf, type Environment } from '../core/environment.ts';
import { isInside } from './paths.ts';

const EXTENSION = sep === '\\' ? '.exe' : '';

/** The path itself when it leads nowhere. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Where a project keeps programs that came with it. */
const LOCAL_TOOLS = new Set([
  '.venv',
  'venv',
  'env',
  '.env',
  '.direnv',
  '.tox',
  '.nox',
  '.conda',
  '.pixi',
  'node_modules',
]);

/** Not all that is below the working folder, which may be `/` or a home folder, with the user's own programs in it. */
function isOfProject(workingFolder: string, folder: string): boolean {
  const steps = relative(workingFolder, folder);
  return steps === '' || (isInside(workingFolder, folder) && steps.split(sep).some((step) => LOCAL_TOOLS.has(step)));
}

/** The programs of that name on the PATH, in order, but for any that the linted root or the working folder could have put there. */
export function* findPrograms(name: string, env: Environment, root: string, workingFolder = '.'): Generator<string> {
  const [, path] = pathVariableOf(env);
  const spellings = (folder: string) => [resolve(folder), realPath(folder)];
  const [roots, workingFolders] = [spellings(root), spellings(workingFolder)];
  const isDistrusted = (folder: string) =>
    roots.some((each) => isInside(each, folder)) || workingFolders.some((each) => isOfProject(each, folder));
  for (const folder of new Set(path.split(delimiter).filter(isAbsolute))) {
    const program = join(folder, name + EXTENSION);
    if (canRun(program) && ![folder, realPath(folder), dirname(realPath(program))].some(isDistrusted)) yield program;
  }
}

/** A stand-in that looks for the real program each time it starts: a version manager's, or one that macOS ships. */
export function isShim(program: string): boolean {
  const folder = dirname(program);
  return basename(folder) === 'shims' || existsSync(join(folder, 'xcrun'));
}

/** Enough for a program to start, and nothing that tells it to load code. */
export const bareEnvironment = (env: Environment): Environment =>
  Object.fromEntries(
    Object.entries(env).filter(([key]) => /^(PATH|HOME|USERPROFILE|SystemRoot|PYENV_ROOT)$/i.test(key)),
  );

/**
 * A program that could not start has no process id. Until its error is emitted, Node 20's `kill` signals
 * whatever id was in that memory: our own process group, or a stranger.
 */
export function endProgram(child: ChildProcess | undefined, signal?: NodeJS.Signals): void {
  if (child?.pid !== undefined) child.kill(signal);
}
