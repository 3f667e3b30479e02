import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { Installation } from '../../eval/runtime/install.ts';
import { bashBeside } from '../../eval/runtime/launch.ts';
import { choosePolicy } from '../../eval/sandbox/policy.ts';
import { GitTrees } from '../../eval/source/git-tree.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { pluginFolder } from '../support/lint.ts';
import { installFirst } from '../support/runtime.ts';

const LIMITS = { signal: new AbortController().signal, seconds: 30 };
const sh = (session, text, input) =>
  session.run({ program: 'sh', args: ['-c', text, session.root, session.id], input }, LIMITS);

test('two like runs give equal observations', async () => {
  const installed = await installFirst(pluginFolder({}));
  const script = `cat; echo "$0" "$1" "$HOME/a"; echo token=ghp_7Kq2mZ9xWv4Lr8Tn1Bc6 >&2; : > made; : > "$0/state"
python3 -c "import urllib.request as r; r.urlopen('http://127.0.0.2:9/')" 2>/dev/null
sleep 60 >/dev/null 2>&1 &
until [ "$(ps -o comm= -p $!)" = sleep ]; do :; done; exit 3`;
  for (const space of [true, false]) {
    const run = await installed.withSession({ space }, (session) => sh(session, script, `${session.project}\n`));
    expect(JSON.parse(JSON.stringify(run))).toEqual({
      input: '${CLAUDE_PROJECT_DIR}\n',
      ending: 'exit',
      exitCode: 3,
      stdout: '${CLAUDE_PROJECT_DIR}\n${CLAUDE_PLUGIN_ROOT} ${CLAUDE_SESSION_ID} ~/a\n',
      stderr: `token=${'*'.repeat(24)}\n`,
      milliseconds: expect.any(Number),
      written: ['${CLAUDE_PLUGIN_ROOT}/state', '${CLAUDE_PROJECT_DIR}/made'],
      network: ['127.0.0.2:9'],
      triedClosedPort: false,
      left: ['sleep'],
    });
    expect(run.exact().stderr).toContain('ghp_7Kq2');
  }
});

test('the next session takes over the working copy, unless it was changed', async () => {
  const installed = await installFirst(pluginFolder({ 'rules.txt': 'first' }));
  const seen = [];
  for (const change of ['', 'echo second > "$0/rules.txt"', 'rm "$0/rules.txt"', '']) {
    await installed.withSession({}, async (session) => {
      seen.push([session.root, (await sh(session, `cat "$0/rules.txt"; ${change}`)).stdout]);
    });
  }
  expect(seen.map(([, text]) => text)).toEqual(['first', 'first', 'first', 'first']);
  expect(seen.map(([root]) => root === seen[0][0])).toEqual([true, true, false, false]);
});

test('a link that code has made leads no write of ours outside', async () => {
  const outside = folder({ kept: 'kept' });
  const session = await (await installFirst(pluginFolder({}))).openSession();
  await sh(session, `ln -s ${outside} out; ln -s ${outside}/kept file`);
  expect(() => session.write(join(session.project, 'out/new/a'), '')).toThrow('outside');
  session.write(join(session.project, 'file'), 'new');
  expect([readdirSync(outside), readFileSync(join(outside, 'kept'), 'utf8')]).toEqual([['kept'], 'kept']);
});

test('a commit installs as the disk does', async () => {
  const root = commitAll(pluginFolder({ 'run.sh': '#!/bin/sh\necho old\n', link: '-> run.sh' }));
  writeFiles(root, { 'run.sh': '#!/bin/sh\necho new\n' });
  const env = cleanEnv();
  const trees = new GitTrees(root, env);
  const files = await trees.at('HEAD');
  trees.close();
  const project = await loadProject({ ...openWorkspace(root), files }, env);
  const policy = await choosePolicy(root, { env, sandbox: false });
  const installed = await Installation.open({ ...project, files, plugin: project.plugins[0] }, policy);
  onTestFinished(() => installed.close());
  const session = await installed.openSession();
  expect((await sh(session, '"$0/link"')).stdout).toBe('old\n');
  expect(statSync(join(session.root, '.claude-plugin/plugin.json')).mode & 0o100).toBe(0);
});

test.each(['cmd', 'bin', 'mingw64\\bin', 'clangarm64\\bin', 'usr\\bin'])(
  'bash is found beside Git\\%s\\git.exe',
  (place) => {
    expect(bashBeside(`C:\\Program Files\\Git\\${place}\\git.exe`)).toBe('C:\\Program Files\\Git\\bin\\bash.exe');
  },
);
