import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  statSync,
  symlinkSync,
  type Dirent,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { LOCKFILES } from '../core/host/files.ts';
import { formatCount } from '../core/text.ts';
import { realPath } from '../source/find-program.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { isWithin, leavesRoot, pathBelow, reportPath } from '../source/paths.ts';

/** Whether an install fetches this plugin's packages. */
export const installsPackages = (folder: string): boolean =>
  existsSync(join(folder, 'package.json')) && LOCKFILES.some((name) => existsSync(join(folder, name)));

/**
 * Copies the plugin at `folder` of the root as Claude Code 2.1.358 installs it. A link inside the plugin stays a link,
 * one to elsewhere in the root becomes a copy, and any other is lost. The checkout's own node_modules stands in for
 * the packages that an install would fetch.
 */
export function copyPlugin(root: string, folder: string, to: string, isGitIgnored: (path: string) => boolean): void {
  const realRoot = realPath(root);
  const from = realPath(join(root, folder));
  const own = reportPath(realRoot, from);
  const packages = installsPackages(from) ? reportPath(realRoot, join(from, 'node_modules')) : undefined;
  // A plugin that git ignores as a whole is not published through this repository.
  const usesGit = !isGitIgnored(own);
  const isLeftOut = (path: string) =>
    usesGit && isGitIgnored(path) && (packages === undefined || !isWithin(packages, path));
  let count = 0;

  /** `above` holds the folders that are being copied, so that a link to one of them ends. */
  function copyFolder(source: string, target: string, above: readonly string[]): void {
    mkdirSync(target, { recursive: true });
    for (const entry of readdirSync(source, { withFileTypes: true })) {
      if (++count > INPUT_LIMITS.files) {
        throw new UsageError(`${from} has more than ${formatCount(INPUT_LIMITS.files)} files, too many to install`);
      }
      const path = join(source, entry.name);
      if (entry.name === '.git' || isLeftOut(reportPath(realRoot, path))) continue;
      if (entry.isSymbolicLink()) copyLink(path, join(target, entry.name), [...above, source]);
      else copy(entry, path, join(target, entry.name), [...above, source]);
    }
  }

  function copy(kind: Pick<Dirent, 'isFile' | 'isDirectory'>, source: string, target: string, above: string[]): void {
    if (kind.isDirectory()) copyFolder(source, target, above);
    else if (kind.isFile()) copyFileSync(source, target, constants.COPYFILE_FICLONE);
  }

  function copyLink(link: string, target: string, above: string[]): void {
    if (!existsSync(link)) return;
    const real = realPath(link);
    const path = reportPath(realRoot, real);
    if (leavesRoot(path) || isLeftOut(path)) return;
    if (isWithin(own, path)) symlinkSync(relative(dirname(target), join(to, pathBelow(own, path))) || '.', target);
    else if (!above.includes(real)) copy(statSync(real), real, target, above);
  }

  copyFolder(from, to, []);
}
