import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { main } from '../../eval/cli/main.ts';
import { folder } from './folder.ts';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const builtCli = join(projectRoot, 'dist', 'skillgate.cjs');

/** Data that is kept outside the repository. Tests that use it are skipped when it is absent. */
export const sharedFolder = join(projectRoot, '..', 'shared');
export const hasShared = existsSync(join(sharedFolder, 'calibration-set'));

/** An environment built from nothing, so that no real key, profile or base URL can reach a test. */
export const cleanEnv = (env = {}) => ({
  PATH: process.env.PATH,
  HOME: folder(),
  ...(process.env.SystemRoot && { SystemRoot: process.env.SystemRoot }),
  ...env,
});

const withReport = (run) => Object.defineProperty(run, 'report', { get: () => JSON.parse(run.stdout) });

/** Runs the command line in this process. `report` is standard output as JSON. The promise carries the `output` so far. */
export function cli(
  args,
  { cwd = folder(), env = {}, input = '', isTTY = false, signal = new AbortController().signal } = {},
) {
  const run = { code: -1, stdout: '', stderr: '' };
  const stream = (name) => ({ isTTY, write: (text) => void (run[name] += text) });
  const done = main(args, {
    cwd,
    env: cleanEnv(env),
    stdin: () => (typeof input === 'string' ? Readable.from([input]) : input),
    stdout: stream('stdout'),
    stderr: stream('stderr'),
    catchInterrupt: () => signal,
  }).then((code) => withReport(Object.assign(run, { code })));
  return Object.assign(done, { output: run });
}

/** Starts a program in a clean environment. The promise carries `child`, for sending signals. */
export function start(command, args, { cwd = folder(), env = {} } = {}) {
  const child = spawn(command, args, { cwd, env: cleanEnv(env), stdio: ['ignore', 'pipe', 'pipe'] });
  const run = { code: -1, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (run[name] += text));
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve(withReport(Object.assign(run, { code }))));
  });
  return Object.assign(done, { child });
}

/** Runs the built command as its own process. */
export const spawnCli = (args, options) => start(process.execPath, [builtCli, ...args], options);
