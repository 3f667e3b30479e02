// What --online does to an installed plugin.
import { existsSync, lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { redactorOf } from '../core/credentials.ts';
import { parseObject, recordIn } from '../core/objects.ts';
import { truncate } from '../core/text.ts';
import { PYTHON_PATH } from '../sandbox/environment.ts';
import type { Mirror } from '../sandbox/online/mirror.ts';
import type { Policy } from '../sandbox/policy.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { FileTree } from '../source/file-tree.ts';
import { readSource } from '../source/source-file.ts';
import { whatWasWithheld } from './observation.ts';
import { observe } from './observe.ts';

const NPM = 'npm ci --ignore-scripts --workspaces=false --loglevel=error';
const BUN = 'bun install --frozen-lockfile --ignore-scripts';
const MOST_SECONDS = 600;

/**
 * Gives the plugin in `folder` its locked packages, as Claude Code 2.1.358 does: in a folder with only package.json and
 * the lockfile. When that fails, the plugin stays as it was, and the result says why.
 */
export async function fetchPackages(folder: string, lockfile: string, policy: Policy, mirror: Mirror) {
  const { signal = new AbortController().signal } = policy;
  const [program = '', ...args] = (lockfile === 'bun.lock' ? BUN : NPM).split(' ');
  const read = (name: string) => {
    const source = readSource(join(folder, name), name, Infinity);
    return 'text' in source ? source.text : '';
  };
  const manifest = {
    ...parseObject(read('package.json')),
    devEngines: undefined,
    packageManager: undefined,
    workspaces: undefined,
  };
  const lock = program === 'bun' ? read(lockfile) : await withoutOwnAddresses(read(lockfile), mirror);
  const sandbox = await Sandbox.open(policy);
  try {
    const cwd = sandbox.folder;
    writeFileSync(join(cwd, 'package.json'), JSON.stringify(manifest));
    writeFileSync(join(cwd, lockfile), lock);
    const command = {
      program,
      args,
      cwd,
      env: sandbox.environment(join(cwd, 'home'), { npm_config_fetch_retries: '0' }),
    };
    const showerOf = (texts: readonly string[]) => (text: string) =>
      redactorOf(texts.join('\n'))(text).replaceAll(sandbox.gateway.url, '');
    const run = await observe(
      command,
      '',
      { signal, seconds: MOST_SECONDS },
      { sandbox, watchFiles: () => () => [], showerOf },
    ).done;
    if (run.exitCode !== 0) {
      const said = stripVTControlCharacters(run.stderr).replaceAll('npm error', '').replace(/\s+/g, ' ').trim();
      return `"${program} ${args[0]}" failed: ${whatWasWithheld(run)?.reason ?? run.cause ?? truncate(said, 200)}`;
    }
    rmSync(join(folder, 'node_modules'), { recursive: true, force: true });
    if (existsSync(join(cwd, 'node_modules'))) renameSync(join(cwd, 'node_modules'), join(folder, 'node_modules'));
    return undefined;
  } finally {
    await sandbox.close();
  }
}

/** With no address, a package is asked of the gateway. Any other address stays, and is refused. */
async function withoutOwnAddresses(text: string, mirror: Mirror): Promise<string> {
  const lock = parseObject(text);
  for (const [folder, value] of Object.entries(recordIn(lock.packages))) {
    const entry = recordIn(value);
    const name = String(entry.name ?? folder.split('node_modules/').at(-1));
    if (await mirror.serves(name, String(entry.resolved))) delete entry.resolved;
  }
  return JSON.stringify(lock);
}

/** uv takes each file from the address in its lockfile. So in the folder `root`, those lead to the gateway at `url`. */
export function redirectPythonLocks(root: string, url: string): void {
  const index = url + PYTHON_PATH;
  const redirect = (entry: string) =>
    entry
      .replace(FROM_INDEX, `source = { registry = "${index}" }`)
      .replace(/\burl = "https?:[^"]*\/(([^"/]+?)-\d[^"/]*)"/g, `url = "${index}$2/$1"`);
  for (const file of new FileTree(root).walk('').filter((each) => /(^|\/)uv\.lock$|\.py\.lock$/.test(each))) {
    const path = join(root, file);
    if (!lstatSync(path).isFile()) continue;
    const entries = readFileSync(path, 'utf8').split(/^(?=\[\[package\]\])/m);
    writeFileSync(path, entries.map((entry) => (entry.search(FROM_INDEX) < 0 ? entry : redirect(entry))).join(''));
  }
}

const FROM_INDEX = /source = \{ registry = "https?:[^"]*" \}/g;
