import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { brokenPlugin, soundPlugin } from '../plugin/fixtures.ts';
import { slash } from '../plugin/slash.ts';
import { projectRoot, start } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { claude, claudeBinary } from '../support/host.ts';
import { hook } from '../support/probe.ts';

const scratch = mkdtempSync(join(tmpdir(), 'skillgate-install-'));
const [source, project, prefix] = ['source', 'project', 'prefix'].map((name) => join(scratch, name));
const gitUrl = `git+${pathToFileURL(source)}`;
const FINDING = /CRITICAL .*gone\.sh[^]*Exit code 1/;

/** npm needs the user's own registry settings, but not what `npm run` added, and no key. */
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(ANTHROPIC|CLAUDE|npm_(package|lifecycle|config_local))/.test(name),
  ),
);
const tryNpm = (args, cwd) =>
  spawnSync('npm', [...args, '--no-audit', '--no-fund'], { cwd, env: npmEnv, encoding: 'utf8' });
function npm(args, cwd) {
  const run = tryNpm(args, cwd);
  if (run.status !== 0) throw new Error(`npm ${args.join(' ')}: ${run.stderr}`);
  return run.stdout.trim();
}

/** The working tree as a repository of its own, so that packing it cannot rebuild the dist/ that other tests run. */
function commitSource() {
  const git = (args, cwd) => execFileSync('git', args, { cwd, encoding: 'utf8' });
  for (const file of git(['ls-files', '-zco', '--exclude-standard'], projectRoot).split('\0')) {
    if (file && existsSync(join(projectRoot, file))) cpSync(join(projectRoot, file), join(source, file));
  }
  git(['init', '-q'], source);
  git(['add', '-A'], source);
  git(['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Snapshot'], source);
}

/** Packs in `cwd`, and gives the tarball's path. */
const pack = (args, cwd) =>
  join(
    cwd,
    npm(['pack', '--silent', ...args], cwd)
      .split('\n')
      .at(-1),
  );

beforeAll(() => {
  commitSource();
  const checkout = join(scratch, 'checkout');
  cpSync(source, checkout, { recursive: true });
  mkdirSync(project);
  npm(['init', '-y'], project);
  npm(['install', '--save-dev', pack([], checkout)], project);
  npm(['install', '-g', '--prefix', prefix, pack(['--allow-git=all', gitUrl], scratch)], scratch);
}, 900_000);
afterAll(() => rmSync(scratch, { recursive: true, force: true }), 900_000);

/** A script too, since its parser is loaded from the installed packages and not from the bundle. */
async function expectLints(command) {
  const cwd = folder({ ...brokenPlugin, 'skills/ship/scripts/tag.ts': 'const tag: = 1;\n' });
  const { report } = await start(command, ['--format', 'json'], { cwd });
  expect(report.tier1.findings.map(({ file }) => file)).toEqual(
    expect.arrayContaining(['hooks/hooks.json', 'skills/ship/scripts/tag.ts']),
  );
  expect(report).toMatchObject({ exitCode: 1, tier1: { skipped: [] } });
}

test.each([
  ['packed', join(project, 'node_modules/.bin/skillgate')],
  ['git-URL', join(prefix, 'bin/skillgate')],
])('the %s install sets up a gate that passes, and fails when the guard breaks', async (_, command) => {
  const guard = (word) => hook(`if grep -q '${word}'; then echo No. >&2; exit 2; fi`, 'PreToolUse', 'Bash');
  const cwd = folder({ ...soundPlugin, ...guard('rm -rf') });
  const run = (flag) => start(command, [flag], { cwd, env: { SKILLGATE_CLAUDE_BIN: claudeBinary } });
  expect(await run('--init')).toMatchObject({ code: 0 });
  expect(await run('--all')).toMatchObject({ code: 0, stderr: expect.stringContaining('in the sandbox') });
  writeFiles(cwd, guard('rm -fr'));
  expect(await run('--all')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Result: Failed in Golden cases'),
  });
});

describe('the package lints a plugin when installed', () => {
  test('from npm pack', () => expectLints(join(project, 'node_modules/.bin/skillgate')));

  test('globally, packed from a git URL', () => expectLints(join(prefix, 'bin/skillgate')));

  test('globally from a checkout', async () => {
    const linked = folder();
    npm(['install', '-g', '--prefix', linked, '.'], join(scratch, 'checkout'));
    await expectLints(join(linked, 'bin/skillgate'));
  });

  test('into a project from a git URL', async () => {
    const root = folder({ 'package.json': { private: true } });
    npm(['install', '--save-dev', '--allow-git=root', gitUrl], root);
    await expectLints(join(root, 'node_modules/.bin/skillgate'));
  });
});

test('the installed library runs the example, and has types that a strict program compiles against', async () => {
  cpSync(join(projectRoot, 'examples/library.js'), join(project, 'example.mjs'));
  const { stdout } = await start(process.execPath, [join(project, 'example.mjs')], { cwd: source });
  expect(stdout).toContain('lint: pass');

  const program = `import { lint, type Provider } from 'skillgate';
    const { findings } = await lint({ root: '.' });
    // @ts-expect-error A line is a number.
    export const line: string | undefined = findings[0]?.line;
    export const judge: Provider = { name: 'mine', complete: async ({ prompt }) => ({ text: prompt }) };`;
  writeFiles(project, { 'program.mts': program });
  const compiler = [
    join(projectRoot, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
  ];
  expect(await start(process.execPath, [...compiler, 'program.mts'], { cwd: project })).toMatchObject({
    code: 0,
    stdout: '',
  });
});

// Through npm itself this would be a race, in which npm sometimes fails before it reaches our script.
test('a global install straight from a git URL is told what to do instead', async () => {
  const env = { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global: 'true' };
  const run = await start(process.execPath, ['scripts/prepare.js'], { cwd: source, env });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('Run npm pack --allow-git=all URL') });
});

test('/eval works from the installed package', async () => {
  const plugin = join(project, 'node_modules/skillgate/plugin');
  expect(await slash('/eval', { plugin, cwd: folder(brokenPlugin) })).toMatch(FINDING);
});

test('after a marketplace install, /eval finds the command in the project or on PATH, or says how to install it', async () => {
  // A folder for Node alone, in case its own folder holds a skillgate.
  const nodeOnly = folder();
  symlinkSync(process.execPath, join(nodeOnly, 'node'));
  const others = process.env.PATH.split(delimiter).filter((each) => !existsSync(join(each, 'skillgate')));
  const env = { HOME: folder(), PATH: [nodeOnly, ...others].join(delimiter) };
  for (const args of [
    ['marketplace', 'add', source],
    ['install', 'skillgate@skillgate'],
  ]) {
    const run = await claude(['plugin', ...args], { env });
    expect(run.code, run.stdout + run.stderr).toBe(0);
  }
  const cwd = folder(brokenPlugin);
  expect(await slash('/eval', { plugin: null, cwd, env })).toMatch(/not installed[^]*npm install -g[^]*Exit code 2/);

  const PATH = [join(prefix, 'bin'), env.PATH].join(delimiter);
  expect(await slash('/eval', { plugin: null, cwd, env: { ...env, PATH } })).toMatch(FINDING);

  expect(await slash(`/eval "${cwd}"`, { plugin: null, cwd: project, env })).toMatch(FINDING);
});

test('pre-commit installs the hook from the repository, and it stops a broken plugin', () => {
  const cwd = folder(brokenPlugin);
  execFileSync('git', ['init', '-q'], { cwd });
  const env = { ...npmEnv, PRE_COMMIT_HOME: folder() };
  const run = spawnSync('pre-commit', ['try-repo', source, 'skillgate'], { cwd, env, encoding: 'utf8' });
  expect(run.error).toBeUndefined();
  expect(run).toMatchObject({ status: 1, stdout: expect.stringMatching(/CRITICAL .*gone\.sh/) });
});
