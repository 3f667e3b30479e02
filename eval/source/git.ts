import { execFile } from 'node:child_process';
import type { Environment } from '../core/environment.ts';
import { bareEnvironment, findPrograms } from './find-program.ts';

/** A repository's own config can name programs for git to run, and these turn that off for commands that only read. */
const SAFE_OPTIONS = ['core.fsmonitor=', 'protocol.allow=never', 'safe.bareRepository=explicit'].flatMap((setting) => [
  '-c',
  setting,
]);

/** The output of a git command that only reads; undefined when it fails or there is no git. */
export function askGit(root: string, args: readonly string[], env: Environment): Promise<string | undefined> {
  const [git] = findPrograms('git', env, root);
  if (!git) return Promise.resolve(undefined);
  const options = {
    cwd: root,
    env: { ...bareEnvironment(env), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_LITERAL_PATHSPECS: '1' },
    timeout: 10_000,
    maxBuffer: 64 * 1024 * 1024,
    windowsHide: true,
  };
  return new Promise((resolve) => {
    execFile(git, [...SAFE_OPTIONS, ...args], options, (error, output) => resolve(error ? undefined : output));
  });
}
