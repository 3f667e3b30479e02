import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { readVariable, type Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { GitTrees } from '../source/git-tree.ts';
import { askGit, isInRepository, isTopOfRepository, pathsIn, repositoryError } from '../source/git.ts';
import { childPath } from '../source/paths.ts';

/** Nothing can have been released from here. `--all` goes on after this error, and after no other. */
export class NothingReleased extends UsageError {}

interface Work {
  /** What `git add -A` would commit, in submodules too. Only a file that was not touched has an `id`. */
  readonly workFiles: Map<string, { readonly mode?: number; readonly id?: string }>;
  /** Those that are checked out, by their folders. */
  readonly submodules: Map<string, { readonly isShallow: boolean }>;
}

export interface Repository extends Work {
  /** Absolute. It may lie below the top of the repository. */
  readonly root: string;
  readonly env: Environment;
  /** The caller closes it. */
  readonly trees: GitTrees;
  readonly hashName: 'sha1' | 'sha256';
  readonly head: string;
  /** The tip of the default branch. */
  readonly tip: string;
  /** The last commit of HEAD that the default branch has. Users have none of the later ones. */
  readonly published: string;
}

const NO_HISTORY =
  'there is no git history to compare with; run it in a clone that has a commit (actions/checkout: "fetch-depth: 0")';

/** Throws when the history is not all there, and says how to get it. */
export async function openRepository(root: string, env: Environment): Promise<Repository> {
  if (!isInRepository(root)) throw new NothingReleased(NO_HISTORY);
  const answer = await askGit(root, ['rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD'], env);
  if (answer === undefined) throw await repositoryError(root, env, 'git is needed to read the history; install it');
  const [isShallow, head] = answer.trim().split('\n');
  if (head === undefined) throw new NothingReleased(NO_HISTORY);
  if (isShallow === 'true')
    throw new UsageError(
      'the clone is shallow, so the last release may be missing; run "git fetch --unshallow --tags" (actions/checkout: "fetch-depth: 0")',
    );
  const hashName = head.length > 40 ? 'sha256' : 'sha1';
  const emptyTree = createHash(hashName).update('tree 0\0').digest('hex');
  const work: Work = { workFiles: new Map(), submodules: new Map() };

  async function listFiles(folder: string): Promise<void> {
    const top = join(root, folder);
    const [tracked, untracked] = await Promise.all([
      askGit(top, ['diff', '--raw', '-z', '--no-abbrev', '--no-renames', '--relative', emptyTree, '--'], env),
      askGit(top, ['ls-files', '-z', '--others', '--exclude-standard'], env),
    ]);
    if (tracked === undefined || untracked === undefined)
      throw await repositoryError(top, env, `git cannot list the files of ${top}`);
    for (const name of pathsIn(untracked)) work.workFiles.set(childPath(folder, name), {});
    for (const [, mode = '', id = '', name = ''] of tracked.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g)) {
      const path = childPath(folder, name);
      if (mode === '160000' && isTopOfRepository(join(root, path))) {
        const shallow = await askGit(join(root, path), ['rev-parse', '--is-shallow-repository'], env);
        work.submodules.set(path, { isShallow: shallow?.trim() !== 'false' });
        await listFiles(path);
      } else work.workFiles.set(path, { mode: Number.parseInt(mode, 8), id: /[^0]/.test(id) ? id : undefined });
    }
  }

  const [tip = head] = await Promise.all([findDefaultBranch(root, env), listFiles('')]);
  const shared = tip === head ? head : await askGit(root, ['merge-base', tip, head], env);
  const trees = new GitTrees(root, env);
  for (const folder of work.submodules.keys()) trees.addSubmodule(folder);
  return { ...work, root, env, trees, hashName, head, tip, published: shared?.trim() ?? head };
}

/** Gives its tip. A CI checkout has no `origin/HEAD`, and a repository with no remote has only its own log to go by. */
async function findDefaultBranch(root: string, env: Environment): Promise<string | undefined> {
  const refs = await askGit(
    root,
    ['for-each-ref', '--format=%(refname) %(objectname)', 'refs/heads', 'refs/remotes'],
    env,
  );
  const tips = new Map(refs?.split('\n').map((line) => line.split(' ') as [string, string]));
  const tipOf = (names: readonly (string | undefined)[]) =>
    ['refs/remotes/origin', 'refs/heads']
      .flatMap((place) => names.map((name) => name && tips.get(`${place}/${name}`)))
      .find(Boolean);
  const known = tipOf(['HEAD', readVariable(env, 'CI_DEFAULT_BRANCH'), 'main', 'master']);
  if (known) return known;
  const born = ['--grep-reflog=^commit (initial)', '--grep-reflog=^clone:', '--basic-regexp'];
  const first = await askGit(root, ['log', '--walk-reflogs', '--branches', '--format=%gd', ...born], env);
  return tipOf([readVariable(env, 'GITHUB_BASE_REF'), first?.split('@{')[0], 'trunk', 'develop']);
}
