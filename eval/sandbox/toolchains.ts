// Which parts of the user's own folders a sandbox shows, so that the programs on their PATH still start.
import { existsSync, lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { canRun, realPath } from '../source/find-program.ts';
import { isInside } from '../source/paths.ts';

/** What a program finds beside its `bin`. The folder above is not shown whole: ~/.cargo holds credentials. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'conf', 'share', 'pyvenv.cfg'];

export interface Needs {
  /** The folders of the PATH. */
  readonly path: readonly string[];
  /** Programs that are started by their own path. */
  readonly programs: readonly string[];
  /** Folders that are needed whole. */
  readonly folders: readonly string[];
  readonly homes: readonly string[];
  /** The folder that is being checked. No link in it can add what lies outside it. */
  readonly root: string;
  /** Whether the sandbox shows a path in any case. */
  isShown(path: string): boolean;
}

/** The folders and files to show, none of which lies inside another. */
export function findToolchains({ path, programs, folders, homes, root, isShown }: Needs): string[] {
  const shown = new Set<string>();
  const seen = new Set<string>();
  const isInRoot = (place: string) => [root, realPath(root)].some((each) => isInside(each, place));
  const leavesRoot = (place: string) => isInRoot(place) && !isInRoot(realPath(place));
  const holdsHome = (place: string) => homes.some((home) => isInside(realPath(place), home));

  function show(place: string): void {
    if (!existsSync(place) || holdsHome(place) || leavesRoot(place)) return;
    for (const each of [place, realPath(place)]) if (!isShown(each)) shown.add(each);
  }

  function showPrograms(folder: string): void {
    if (seen.has(folder) || holdsHome(folder) || leavesRoot(folder)) return;
    seen.add(folder);
    show(folder);
    for (const above of new Set([dirname(folder), dirname(realPath(folder))])) {
      if (holdsHome(above)) continue;
      if (basename(folder) === 'shims' || basename(above) === 'node_modules') show(above);
      if (basename(folder) !== 'bin') continue;
      // ~/.local/share holds keyrings and the data of every application.
      for (const name of BESIDE_BIN) if (name !== 'share' || basename(above) !== '.local') show(join(above, name));
    }
    for (const name of linksIn(folder)) showProgram(join(folder, name));
  }

  /** Follows a link one step at a time, since each step must be there. */
  function showProgram(program: string): void {
    if (seen.has(program) || leavesRoot(program) || !canRun(program)) return;
    seen.add(program);
    const folder = dirname(program);
    if (lstatSync(program).isSymbolicLink()) showProgram(resolve(realPath(folder), readlinkSync(program)));
    if (isShown(program) || seen.has(folder)) return;
    const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
    if (packages) show(packages);
    else if (basename(folder) === 'bin') showPrograms(folder);
    else show(program);
  }

  folders.forEach(show);
  path.forEach(showPrograms);
  programs.forEach(showProgram);
  return [...shown].filter((place) => ![...shown].some((other) => place.startsWith(`${other}/`)));
}

function linksIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((item) => (item.isSymbolicLink() ? item.name : []));
  } catch {
    return [];
  }
}
