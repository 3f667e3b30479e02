import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Environment } from '../core/environment.ts';

const EXTENSION = sep === '\\' ? '.exe' : '';

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The programs of that name on the PATH, in order, but for any that the `distrusted` folders could have put there. */
export function* findPrograms(name: string, env: Environment, distrusted: readonly string[]): Generator<string> {
  const path = Object.entries(env).find(([key]) => key.toUpperCase() === 'PATH')?.[1] ?? '';
  const folders = distrusted.flatMap((folder) => [resolve(folder), realPath(folder)]);
  for (const folder of new Set(path.split(delimiter).filter(isAbsolute))) {
    const program = join(folder, name + EXTENSION);
    if (!canRun(program)) continue;
    const places = [program, realPath(folder), realPath(program)];
    if (!folders.some((each) => places.some((place) => isInside(each, place)))) yield program;
  }
}

/** Enough for a program to start, and nothing that tells it to load code. */
export const bareEnvironment = (env: Environment): Environment =>
  Object.fromEntries(
    Object.entries(env).filter(([key]) => /^(PATH|HOME|USERPROFILE|SystemRoot|PYENV_ROOT)$/i.test(key)),
  );
