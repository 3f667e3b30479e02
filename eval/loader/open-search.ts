import type { Environment } from '../core/environment.ts';
import { FileTree } from '../source/file-tree.ts';
import { ignoredByGit, isIgnoredIn } from '../source/git.ts';
import { Parsers } from './programs/parsers.ts';
import type { Workspace } from './workspace.ts';

/** A root, whose walks leave out the folders that git or the config ignores. `parsers` keep what was read from run to run. */
export async function openSearch(
  { files, config: { ignore = [] } }: Pick<Workspace, 'files' | 'config'>,
  env: Environment,
  parsers = new Parsers(env, files.root),
): Promise<{ tree: FileTree; isGitIgnored: (path: string) => boolean; gitProblem?: string }> {
  const [{ paths: byGit, problem: gitProblem }, byConfig] = await Promise.all([
    files.isWorkTree
      ? parsers.keep('git ignores', files.stamp ?? {}, () => ignoredByGit(files.root, env))
      : { paths: new Set<string>(), problem: undefined },
    ignore.length > 0 ? import('../source/globs.ts').then(({ matchGlobs }) => matchGlobs(ignore)) : undefined,
  ]);
  const tree = new FileTree(files, {
    intern: (file) => parsers.intern(file),
    // Not `isGitIgnored`: a `.claude` folder that git ignores is still loaded, and walked, as a whole.
    ignores: (folder) => byGit.has(folder) || byConfig?.(folder) === true,
  });
  return { tree, isGitIgnored: (path) => isIgnoredIn(byGit, path), gitProblem };
}
