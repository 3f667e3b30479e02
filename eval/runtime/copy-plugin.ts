import { createHash } from 'node:crypto';
import {
  constants,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { formatCount } from '../core/text.ts';
import { readPackageInstall } from '../loader/packages.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import { FileTree } from '../source/file-tree.ts';
import { lfsTestOf, POINTER_START, pointerTo } from '../source/git-lfs.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { childPath, isWithin, leavesRoot, pathBelow } from '../source/paths.ts';

/** Native code where node-gyp and its kin put it, after its package's folder. What a package ships is in `prebuilds`. */
const BUILT = /^(.*)\/(?:build\/(?:Release|Debug)|lib\/binding)\/.*\.node$/;

/**
 * Copies the plugin at `folder` as Claude Code 2.1.358 installs it. A link inside the plugin stays a link, one to
 * elsewhere in the root becomes a copy, and any other is lost. A file in Git LFS becomes its pointer.
 *
 * Where an install would fetch packages, it gives the name of the lockfile. The checkout's own node_modules then stands
 * in for them, without the native code that an install script has built.
 */
export function copyPlugin(files: FileSystem, folder: string, to: string, isGitIgnored: (path: string) => boolean) {
  const own = files.stat(folder).real;
  const tree = new FileTree(files);
  // A plugin that git ignores as a whole is not published through this repository.
  const usesGit = !isGitIgnored(own);
  const isUnpublished = (path: string) => usesGit && isGitIgnored(path);
  const isInLfs = lfsTestOf(tree);
  const found = readPackageInstall(tree, own);
  const install = found && !found.obstacle && !isUnpublished(childPath(own, found.lockfile)) ? found : undefined;
  const isPackage = (path: string) => install !== undefined && isWithin(childPath(own, 'node_modules'), path);
  const isBuilt = (path: string) => install?.scripted.has(BUILT.exec(pathBelow(own, path))?.[1] ?? '') === true;
  const isLeftOut = (path: string) => (isPackage(path) ? isBuilt(path) : isUnpublished(path));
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
    if (kind === 'folder') return copyFolder(source, target, above);
    files.copy(source, target);
    if (usesGit && !isPackage(source) && isInLfs(source) && existsSync(target)) replaceWithPointer(target);
  }

  function copyLink(link: string, target: string, above: string[]): void {
    const { real, kind } = statusOf(files, link) ?? {};
    if (real === undefined || kind === undefined || leavesRoot(real) || isLeftOut(real)) return;
    if (isWithin(own, real)) symlinkSync(relative(dirname(target), join(to, pathBelow(own, real))) || '.', target);
    else if (!above.includes(real)) copy(kind, real, target, above);
  }

  copyFolder(own, to, []);
  return install?.lockfile;
}

function replaceWithPointer(file: string): void {
  const content = readFileSync(file);
  if (content.length === 0 || content.indexOf(POINTER_START) === 0) return;
  const { mode } = statSync(file);
  rmSync(file);
  writeFileSync(file, pointerTo(createHash('sha256').update(content).digest('hex'), content.length), { mode });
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
