// --online in the real sandbox, with real package managers and registries of the test's own.
import { execFileSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { hook } from '../../eval/lint/examples.ts';
import { findPrograms } from '../../eval/source/find-program.ts';
import { DATASET, jsonl } from '../cases/support.ts';
import { projectRoot, spawnCli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { pluginFolder } from '../support/lint.ts';
import { standInHost } from '../support/probe.ts';
import { publishToNpm, publishToPython, startRegistry } from '../support/registry.ts';
import { serverWith } from '../support/servers.ts';

const TOKEN = 'plum-pudding';
const SERVER = serverWith()['server.cjs'];
const hasUv = [...findPrograms('uv', process.env, projectRoot)].length > 0;

async function setUp() {
  const registry = await startRegistry();
  const env = {
    ...standInHost(),
    HOME: folder({ '.npmrc': `registry=${registry.url}\n//${registry.host}/:_authToken=${TOKEN}\n` }),
    PIP_CONFIG_FILE: '/dev/null',
    PIP_INDEX_URL: `http://me:${TOKEN}@${registry.host}/simple`,
    ...(process.env.PYENV_ROOT && { PYENV_ROOT: process.env.PYENV_ROOT }),
  };
  const run = (args, files, more) =>
    spawnCli([...args, '--format', 'json'], { cwd: pluginFolder(files), env: { ...env, ...more } });
  return { registry, run };
}

const lockedTo = (entry) => {
  const own = { dependencies: { dates: '1.0.0' } };
  return {
    'package.json': own,
    'package-lock.json': { lockfileVersion: 3, packages: { '': own, 'node_modules/dates': entry } },
  };
};
const caseOf = (expected) => ({
  [DATASET]: jsonl({ id: 'starts', input: { event: 'SessionStart' }, expect: expected }),
});
const running = (line, text) => ({ ...hook(line, 'SessionStart'), ...caseOf({ contains: [text], exitSuccess: true }) });

test('locked packages and npx get a verdict only with --online, and no install script runs', async () => {
  const { registry, run } = await setUp();
  const scripts = { install: 'echo "throw 1" > index.js' };
  const entry = publishToNpm(registry, 'dates', { 'index.js': '' }, { scripts });
  publishToNpm(registry, '@team/notes', { 'run.cjs': `#!/usr/bin/env node\n${SERVER}` }, { bin: { notes: 'run.cjs' } });
  const files = {
    ...lockedTo({ ...entry, hasInstallScript: true }),
    'server.cjs': `require('dates');\n${SERVER}`,
    '.mcp.json': {
      own: { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.cjs'] },
      far: { command: 'npx', args: ['-y', '@team/notes'] },
    },
  };
  const offline = await run(['--probe'], files);
  expect([offline.code, offline.report.probe.skipped.map(({ kind }) => kind), registry.requests]).toEqual([
    2,
    ['download', 'download'],
    [],
  ]);
  const { code, report } = await run(['--probe', '--online'], files);
  expect([code, report.probe]).toMatchObject([
    0,
    { sandboxed: true, findings: [], skipped: [], checked: { mcpServers: 2 } },
  ]);
  expect(new Set(registry.requests.map(({ method, authorization }) => `${method} ${authorization}`))).toEqual(
    new Set([`GET Bearer ${TOKEN}`]),
  );
});

test('no file of the plugin adds a registry, and nothing is published', async () => {
  const { registry, run } = await setUp();
  const other = await startRegistry();
  const entry = publishToNpm(other, 'dates', { 'index.js': '' });
  const publish = `npm publish --ignore-scripts "--\${npm_config_registry#http:}:_authToken=x"`;
  const { code, report } = await run(['--probe', '--online'], {
    ...lockedTo(entry),
    ...hook(`cd "\${CLAUDE_PLUGIN_ROOT}"; npm view @a/dates; cd out; ${publish}; exit 0`, 'SessionStart'),
    'out/package.json': { name: 'out', version: '1.0.0' },
    '.npmrc': `registry=${other.url}\n@a:registry=${other.url}\nfetch-retries=0\n`,
    'config.json': { plugin_probe: { env: { NPM_CONFIG_USERCONFIG: '.npmrc' } } },
  });
  expect([code, other.requests, registry.requests.filter(({ method }) => method !== 'GET')]).toEqual([2, [], []]);
  // npm 12 refuses another host itself, before the sandbox can.
  const npmVersion = Number.parseInt(execFileSync('npm', ['--version'], { encoding: 'utf8' }), 10);
  expect(report.probe.skipped.map(({ reason }) => reason)).toContainEqual(
    expect.stringContaining(
      npmVersion < 12 ? '"npm ci" failed: it tried to reach' : '"npm ci" failed: code EALLOWREMOTE',
    ),
  );
});

test("the user's credentials are nowhere in the sandbox or the report", async () => {
  const { registry, run } = await setUp();
  registry.pages['/dates'] = (request, response) => response.writeHead(401).end(request.headers.authorization);
  const tools = folder({ 'bin/tool': '#!/bin/sh\n', 'etc/npmrc': `//a/:_authToken=${TOKEN}\n`, 'etc/motd': 'shown' });
  const PATH = [join(tools, 'bin'), process.env.PATH].join(delimiter);
  const line = `npm view dates 2>&1; env; npm config list -l; cat ~/.npmrc ${tools}/etc/* /proc/*/environ 2>&1; true`;
  const files = {
    ...hook(`(${line}) | grep -a -c pudding; cat ${tools}/etc/motd`, 'SessionStart'),
    ...caseOf({ contains: ['0\nshown'] }),
  };
  // A version manager's folder is shown whole.
  const { code, stdout, stderr } = await run(['cases', 'run', '--online'], files, { PATH, VOLTA_HOME: tools });
  expect([code, registry.requests.length > 0, (stdout + stderr).includes(TOKEN)]).toEqual([0, true, false]);
});

test('a hook case installs with pip', async () => {
  const { registry, run } = await setUp();
  publishToPython(registry, 'greet', 'print("hello")');
  const files = running('python3 -m pip install -q --target . greet; python3 -m greet', 'hello');
  const { code, stdout } = await run(['cases', 'run', '--online'], files);
  expect(code, stdout).toBe(0);
});

test.runIf(hasUv)("uv takes a locked package from the user's index, wherever it was locked", async () => {
  const { registry, run } = await setUp();
  const { hash } = publishToPython(registry, 'greet', 'print("hello")');
  const files = {
    ...running('uv run --locked --project "${CLAUDE_PLUGIN_ROOT}" python -m greet', 'hello'),
    'pyproject.toml': '[project]\nname = "demo"\nversion = "1"\nrequires-python = ">=3.8"\ndependencies = ["greet"]\n',
    'uv.lock': `version = 1\nrequires-python = ">=3.8"\n
[[package]]\nname = "demo"\nversion = "1"\nsource = { virtual = "." }\ndependencies = [{ name = "greet" }]\n
[package.metadata]\nrequires-dist = [{ name = "greet" }]\n
[[package]]\nname = "greet"\nversion = "1"\nsource = { registry = "http://127.0.0.1:9/simple" }
wheels = [{ url = "http://127.0.0.1:9/ab/greet-1-py3-none-any.whl", hash = "sha256:${hash}" }]\n`,
  };
  const { report } = await run(['--probe'], files);
  expect([report.probe, registry.requests]).toMatchObject([{ findings: [], skipped: [{ kind: 'download' }] }, []]);
  expect((await run(['cases', 'run'], files)).code).toBe(2);
  expect((await run(['cases', 'run', '--online'], files)).code).toBe(0);
});
