import { constants, cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { LOCKFILES } from '../core/host/files.ts';
import { formatCount } from '../core/text.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { childPath, isWithin, leavesRoot, pathBelow } from '../source/paths.ts';

/** Whether an install fetches the packages of a plugin that has these files. */
export const installsPackages = (has: (name: string) => boolean): boolean => has('package.json') && LOCKFILES.some(has);

/**
 * Copies the plugin at `folder` as Claude Code 2.1.358 installs it. A link inside the plugin stays a link, one to
 * elsewhere in the root becomes a copy, and any other is lost. The checkout's own node_modules stands in for the
 * packages that an install would fetch.
 */
export function copyPlugin(files: FileSystem, folder: string, to: string, isGitIgnored: (path: string) => boolean) {
  const own = files.stat(folder).real;
  const has = (name: string) => statusOf(files, childPath(own, name)) !== undefined;
  const packages = installsPackages(has) ? childPath(own, 'node_modules') : undefined;
  // A plugin that git ignores as a whole is not published through this repository.
  const usesGit = !isGitIgnored(own);
  const isLeftOut = (path: string) =>
    usesGit && (packages === undefined || !isWithin(packages, path)) && isGitIgnored(path);
  let count = 0;

  /** `above` holds the folders that are being copied, so that a link to one of them ends. */
  function copyFolder(source: string, target: string, above: readonly string[]): void {
    mkdirSync(target, { recursive: true });
    for (const [name, kind] of files.list(source)) {
      if (++count > INPUT_LIMITS.files) {
        const most = formatCount(INPUT_LIMITS.files);
        throw new UsageError(`${join(files.root, own)} has more than ${most} files, too many to install`);
      }
      const path = childPath(source, name);
      if (name === '.git' || isLeftOut(path)) continue;
      if (kind === 'link') copyLink(path, join(target, name), [...above, source]);
      else copy(kind, path, join(target, name), [...above, source]);
    }
  }

  function copy(kind: 'file' | 'folder', source: string, target: string, above: string[]): void {
    if (kind === 'folder') copyFolder(source, target, above);
    else files.copy(source, target);
  }

  function copyLink(link: string, target: string, above: string[]): void {
    const { real, kind } = statusOf(files, link) ?? {};
    if (real === undefined || kind === undefined || leavesRoot(real) || isLeftOut(real)) return;
    if (isWithin(own, real)) symlinkSync(relative(dirname(target), join(to, pathBelow(own, real))) || '.', target);
    else if (!above.includes(real)) copy(kind, real, target, above);
  }

  copyFolder(own, to, []);
}

/** A copy of an installed plugin that its code may change. Each package is a link, since packages are most of it. */
export function copyForUse(installed: string, to: string): void {
  const packages = join(installed, 'node_modules');
  const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
  cpSync(installed, to, { ...options, filter: (path) => dirname(path) !== packages });
  if (!existsSync(packages)) return;
  for (const item of readdirSync(packages, { withFileTypes: true })) {
    const [source, target] = [join(packages, item.name), join(to, 'node_modules', item.name)];
    if (item.isDirectory()) symlinkSync(source, target, 'junction');
    else cpSync(source, target, options);
  }
}
