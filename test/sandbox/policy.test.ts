import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bubblewrap } from '../../eval/sandbox/bubblewrap.ts';
import { environmentIn } from '../../eval/sandbox/environment.ts';
import { describeMachine } from '../../eval/sandbox/policy.ts';
import { findRefusal } from '../../eval/sandbox/refusal.ts';
import { seatbelt } from '../../eval/sandbox/seatbelt.ts';
import { findToolchains } from '../../eval/sandbox/toolchains.ts';
import { DATASET, jsonl } from '../cases/support.ts';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { pluginFolder } from '../support/lint.ts';
import { hook } from '../support/probe.ts';

const SCRIPT = '#!/bin/sh\n';

test.runIf(process.platform === 'linux').each([
  [{}, /there is no sandbox; install one with "sudo \S+ \S+ bubblewrap", or run it unconfined with --no-sandbox/],
  [{ bwrap: `${SCRIPT}echo "no namespaces" >&2; exit 1` }, /cannot start \(no namespaces\); allow .*--no-sandbox/],
])('with no sandbox that works, nothing runs: %j', async (programs, message) => {
  const mark = join(folder(), 'ran');
  const cases = jsonl({ id: 'a', input: { event: 'Stop' }, expect: { decision: 'none' } });
  const cwd = pluginFolder({ ...hook(`: > ${mark}`, 'Stop'), [DATASET]: cases });
  const env = { PATH: folder(programs) };
  for (const args of [['--probe'], ['cases', 'run'], ['cases', 'init', 'new.jsonl']]) {
    const { code, stderr } = await cli(args, { cwd, env });
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  }
  expect([(await cli(['cases', 'run', '--dry-run'], { cwd, env })).code, existsSync(mark)]).toEqual([0, false]);
  expect([(await cli(['cases', 'run', '--no-sandbox'], { cwd, env })).code, existsSync(mark)]).toEqual([0, true]);
});

test.runIf(process.platform === 'linux')('a checkout in a system folder is hidden, with a home inside it', () => {
  const user = { HOME: '/usr/share/doc', PATH: folder({ bwrap: SCRIPT }) };
  const { hides, wrap } = bubblewrap(describeMachine('/usr/share', user));
  expect(['/usr/share/.env', '/usr/bin/env'].map(hides)).toEqual([true, false]);
  const line = wrap(['true'], { writable: [], readable: [] }).join(' ');
  expect(line.match(/--tmpfs \/usr\S*/g)).toEqual(['--tmpfs /usr/share']);
});

test('no spelling moves the home, since Windows ignores the case of a name', () => {
  const given = { Home: '/a', UserProfile: '/a', tmp: '/a', MODE: 'test' };
  const env = environmentIn({ home: '/h', temporary: '/t', proxy: '' }, {}, given);
  expect(Object.keys(given).filter((name) => name in env)).toEqual(['MODE']);
});

function shownOf(files, path) {
  const home = folder(files);
  const needs = { programs: [], folders: [], homes: [home], root: join(home, 'plugin') };
  const shown = findToolchains({ ...needs, path: path.map((each) => join(home, each)), isShown: () => false });
  return shown.map((each) => each.slice(home.length + 1)).toSorted();
}

test.each([
  [
    'a bin folder',
    { '.cargo/bin/a': SCRIPT, '.cargo/lib/a': '', '.cargo/credentials': '' },
    ['.cargo/bin'],
    ['.cargo/bin', '.cargo/lib'],
  ],
  ['the home, and its own bin', { 'bin/a': SCRIPT, 'lib/a': '' }, ['', '..', 'bin'], ['bin']],
  ['shims', { '.rbenv/shims/a': SCRIPT, '.rbenv/versions/a': '' }, ['.rbenv/shims'], ['.rbenv']],
  [
    'links to a program, a package, a virtual environment and a plain file',
    {
      '.local/bin/a': '-> ../share/a/1.0',
      '.local/bin/b': '-> ../../js/node_modules/b/cli.js',
      '.local/bin/c': '-> ../../venv/bin/c',
      '.local/bin/d': '-> ../../notes',
      '.local/share/a/1.0': SCRIPT,
      '.local/share/keyrings/a': '',
      'js/node_modules/b/cli.js': SCRIPT,
      'venv/bin/c': SCRIPT,
      'venv/pyvenv.cfg': '',
      notes: '',
    },
    ['.local/bin'],
    ['.local/bin', '.local/share/a/1.0', 'js/node_modules', 'venv/bin', 'venv/pyvenv.cfg'],
  ],
  [
    "links among the plugin's files",
    {
      'plugin/bin/a': '-> ../../own/bin/a',
      'plugin/lib': '-> ../.ssh',
      'plugin/tools': '-> ../own',
      'own/bin/a': SCRIPT,
      '.ssh/key': '',
    },
    ['plugin/bin', 'plugin/tools/bin'],
    ['plugin/bin'],
  ],
])('what is shown for %s', (_, files, path, shown) => {
  expect(shownOf(files, path)).toEqual(shown);
});

test('a refusal is the error of a path that is hidden, and that is there', () => {
  const [hidden, own] = [folder({ 'a b/file': '' }), folder()];
  const refusalIn = (line) => findRefusal(`first\n${line}\nlast`, { hides: (path) => !path.startsWith('/usr') }, [own]);
  const refused = [
    `open '${hidden}/a b/file': ENOENT`,
    `sh: cannot create ${hidden}/new: Directory nonexistent`,
    'a: Read-only file system',
  ];
  const others = [`${own}/gone`, '/usr/gone', '/tmp/gone', '/home/nobody-here/gone'].map(
    (path) => `${path}: No such file`,
  );
  expect([...refused, ...others, `Blocked: ${hidden} is protected`].flatMap((line) => refusalIn(line) ?? [])).toEqual(
    refused,
  );
});

// This reads the profile. It has not been run on macOS.
test('on macOS, the profile closes the home and the network, and opens the scratch folder', () => {
  const [HOME, scratch] = [folder({ '.nvm/bin/node': SCRIPT }), folder()];
  const confinement = seatbelt(describeMachine(folder(), { HOME, PATH: `${HOME}/.nvm/bin` }));
  const line = confinement.wrap(['node', 'a b'], { writable: [scratch], readable: [], port: 4321 }).at(-1);
  const rule = (name) => line.match(new RegExp(String.raw`\(${name}\s[^]*?\(with message`, 'g')).join('');
  expect(rule(String.raw`deny file-read\*`)).toContain(`(subpath "${HOME}")`);
  expect(rule(String.raw`allow file-read\*`)).toContain(`(subpath "${HOME}/.nvm/bin")`);
  expect(rule(String.raw`allow file-write\*`)).toContain(`(subpath "${scratch}")`);
  expect(line.match(/network-outbound \(remote ip [^)]*/g)).toEqual(['network-outbound (remote ip "localhost:4321"']);
  expect([`${HOME}/.ssh`, `${HOME}/.nvm/bin/node`].map(confinement.hides)).toEqual([true, false]);
});
