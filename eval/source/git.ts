// Every use of git. A repository can name programs in its own config, and none of them may run.
import { execFile, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { printable, truncate } from '../core/text.ts';
import { bareEnvironment, findPrograms } from './find-program.ts';
import { parentOf } from './paths.ts';

const SETTINGS = [
  'core.fsmonitor=',
  // `diff` refreshes the index, which has a hook.
  'core.hooksPath=/dev/null',
  'log.showSignature=false',
  // These two would change what `log` prints.
  'log.diffMerges=separate',
  'i18n.logOutputEncoding=UTF-8',
  'gpg.program=',
  'gpg.x509.program=',
  'gpg.ssh.program=',
  'safe.bareRepository=explicit',
];

const VARIABLES = {
  // A partial clone fetches what it lacks, through programs that its config names. This outranks that config.
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_NO_LAZY_FETCH: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
};

/** They lead to the user's config, with its `safe.directory` and its ignore list. `SETTINGS` outrank it. */
const USER_VARIABLES = /^(XDG_CONFIG_HOME|GIT_CONFIG_\w+|HOMEDRIVE|HOMEPATH|SUDO_UID)$/i;

// To look inside a submodule, git starts again with that repository's config.
const DIFF_OPTIONS = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty', '--submodule=short'];

/** The commands that may be used, and the options that each always gets. Before adding one, find what it can run. */
const COMMANDS = {
  config: [],
  diff: DIFF_OPTIONS,
  log: DIFF_OPTIONS,
  'for-each-ref': [],
  'ls-files': [],
  'merge-base': [],
  'rev-parse': [],
} as const;

export type GitArguments = readonly [keyof typeof COMMANDS, ...string[]];

function launch(root: string, env: Environment, args: readonly string[]) {
  const [program] = findPrograms('git', env, root);
  if (!program) return undefined;
  const users = Object.fromEntries(Object.entries(env).filter(([key]) => USER_VARIABLES.test(key)));
  return {
    program,
    args: ['--no-pager', ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args],
    options: { cwd: root, env: { ...bareEnvironment(env), ...users, ...VARIABLES, NOTHING: '' }, windowsHide: true },
  };
}

const SECONDS = 10;

/** Gives the `output` when git succeeds, and its `complaint` when it fails. */
function run(git: NonNullable<ReturnType<typeof launch>>, seconds = SECONDS) {
  const options = { ...git.options, timeout: seconds * 1000, maxBuffer: 64 * 1024 * 1024 };
  return new Promise<{ output?: string; complaint?: string }>((resolve) => {
    execFile(git.program, git.args, options, (error, output, complaint) => resolve(error ? { complaint } : { output }));
  });
}

/** The output of a git command that only reads; undefined when it fails or there is no git. Paths are literal without `magicPaths`. */
export async function askGit(
  root: string,
  args: GitArguments,
  env: Environment,
  { magicPaths = false, seconds = SECONDS } = {},
): Promise<string | undefined> {
  const [command, ...rest] = args;
  const comparesFiles = command === 'diff' || rest.includes('--modified') || rest.includes('-m');
  const overrides = comparesFiles ? await withoutFilters(root, env) : [];
  const magic = magicPaths ? ['--no-literal-pathspecs'] : [];
  const git = overrides && launch(root, env, [...overrides, ...magic, command, ...COMMANDS[command], ...rest]);
  return git && (await run(git, seconds)).output;
}

/** Git passes a file through its filter before comparing it, and has no switch for all filters. */
async function withoutFilters(root: string, env: Environment): Promise<string[] | undefined> {
  const config = await askGit(root, ['config', '-z', '--list', '--name-only'], env);
  const keys = config?.split('\0').filter((key) => key.startsWith('filter.'));
  // A name that is not UTF-8 cannot be handed back, so its filter cannot be switched off.
  if (!keys || keys.some((key) => key.includes('\uFFFD'))) return undefined;
  // `-c` would cut a name at its first `=`.
  return keys.flatMap((key) => (key.includes('=') ? [`--config-env=${key}=NOTHING`] : ['-c', `${key}=`]));
}

/** A `git cat-file --batch`, which answers each name with the object as it is stored. */
export function startObjectReader(root: string, env: Environment): ChildProcessWithoutNullStreams | undefined {
  const git = launch(root, env, ['cat-file', '--batch']);
  return git && spawn(git.program, git.args, git.options);
}

/** Splits the output of `-z`. Git ends a folder with a slash. */
export const pathsIn = (output = ''): string[] => output.split(/\/?\0/).filter(Boolean);

/** In a submodule or a second work tree, `.git` is a file. */
export const isTopOfRepository = (folder: string): boolean =>
  existsSync(join(folder, '.git')) &&
  (statSync(join(folder, '.git')).isFile() || existsSync(join(folder, '.git/HEAD')));

export const isInRepository = (folder: string): boolean =>
  isTopOfRepository(folder) || (dirname(folder) !== folder && isInRepository(dirname(folder)));

/** The error for a root whose repository cannot be used. Git's own words go first, as when another user owns it. */
export async function repositoryError(root: string, env: Environment, otherwise: string): Promise<UsageError> {
  const git = isInRepository(root) && launch(root, env, ['rev-parse', '--git-dir']);
  const { complaint = '' } = git ? await run(git) : {};
  const cause = complaint
    .replace(/^fatal: /, '')
    .replace(/\s+/g, ' ')
    .trim();
  return new UsageError(cause ? `git refuses the repository: ${printable(truncate(cause, 600))}` : otherwise);
}

interface Ignored {
  readonly paths: ReadonlySet<string>;
  /** Why git could not say. Ignored files then look like files that users get. */
  readonly problem?: string;
}

/** The untracked files below the root that git ignores. A folder that holds nothing else stands for its content. */
export async function ignoredByGit(root: string, env: Environment): Promise<Ignored> {
  if (!isInRepository(root)) return { paths: new Set() };
  const args: GitArguments = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const output = await askGit(root, args, env);
  if (output !== undefined) return { paths: new Set(pathsIn(output)) };
  const { message } = await repositoryError(root, env, 'git is not installed, or did not answer');
  return { paths: new Set(), problem: `the files that git ignores are not known: ${message}` };
}

/** Whether a path, or a folder above it, is among those that `ignoredByGit` gave. */
export const isIgnoredIn = (ignored: ReadonlySet<string>, path: string): boolean =>
  path !== '' && (ignored.has(path) || isIgnoredIn(ignored, parentOf(path)));
