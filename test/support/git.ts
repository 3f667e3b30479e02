import { execFileSync } from 'node:child_process';
import { cleanEnv } from './cli.ts';

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
    cwd,
    env: cleanEnv(),
    stdio: 'pipe',
    encoding: 'utf8',
  });

/** Commits all that is in the folder, which becomes a repository if it is none. */
export function commitAll(root) {
  git(root, 'init', '-b', 'main');
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Change');
  return root;
}
