import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { GitTrees } from '../source/git-tree.ts';
import { askGit, repositoryError } from '../source/git.ts';

/** Where a default branch may be, most telling first. A CI checkout has no `origin/HEAD`. */
const DEFAULT_BRANCHES = [
  ...['HEAD', 'main', 'master'].map((name) => `refs/remotes/origin/${name}`),
  ...['main', 'master'].map((name) => `refs/heads/${name}`),
];

export interface Repository {
  /** Absolute. It may lie below the top of the repository. */
  readonly root: string;
  readonly env: Environment;
  /** The caller closes it. */
  readonly trees: GitTrees;
  readonly head: string;
  /** The tip of the default branch. */
  readonly tip: string;
  /** The last commit of HEAD that the default branch has. Users have none of the later ones. */
  readonly published: string;
}

/** Throws when the history is not all there, and says how to get it. */
export async function openRepository(root: string, env: Environment): Promise<Repository> {
  const answer = await askGit(root, ['rev-parse', '--is-shallow-repository', '--verify', 'HEAD'], env);
  const [isShallow, head] = answer?.trim().split('\n') ?? [];
  if (head === undefined)
    throw await repositoryError(
      root,
      env,
      'there is no git history to compare with; run it with git installed, in a clone that has a commit (actions/checkout: "fetch-depth: 0")',
    );
  if (isShallow === 'true')
    throw new UsageError(
      'the clone is shallow, so the last release may be missing; run "git fetch --unshallow --tags" (actions/checkout: "fetch-depth: 0")',
    );
  const trees = new GitTrees(root, env);
  const tip = (await Promise.all(DEFAULT_BRANCHES.map((name) => trees.commitOf(name)))).find(Boolean) ?? head;
  const shared = tip === head ? head : await askGit(root, ['merge-base', tip, head], env);
  return { root, env, trees, head, tip, published: shared?.trim() ?? head };
}
