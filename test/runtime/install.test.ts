import { createHash } from 'node:crypto';
import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { needingPackage } from '../../eval/lint/rules/install/package-uses.ts';
import { folder } from '../support/folder.ts';
import { commitAll, git } from '../support/git.ts';
import { pluginFolder } from '../support/lint.ts';
import { installFirst } from '../support/runtime.ts';

test('installs only the plugin, without what git ignores, and treats links and run bits as the host does', async () => {
  const outside = folder({ secret: 'x' });
  const root = commitAll(
    folder({
      '.claude-plugin/marketplace.json': { name: 'shop', plugins: [{ name: 'demo', source: './p' }] },
      '.gitignore': 'dist\n',
      'common/lib.sh': 'shared',
      'common/again': '-> .',
      'p/.claude-plugin/plugin.json': { name: 'demo', version: '1.2.0' },
      'p/dist/built.js': '',
      'p/run.sh': '#!/bin/sh\n',
      'p/plain.sh (no run bit)': '#!/bin/sh\n',
      'p/inside': '-> ../p/run.sh',
      'p/sibling': '-> ../common',
      'p/outside': `-> ${outside}`,
      'p/dangling': '-> nothing',
    }),
  );
  const installed = await installFirst(root);
  const session = await installed.openSession({ space: true });
  const at = (path) => join(session.root, path);
  expect(session.root).toMatch(/my files\/\.claude\/plugins\/cache\/shop\/demo\/1\.2\.0$/);
  expect(readdirSync(session.root).toSorted()).toEqual(['.claude-plugin', 'inside', 'plain.sh', 'run.sh', 'sibling']);
  expect(readlinkSync(at('inside'))).toBe('run.sh');
  expect([lstatSync(at('sibling')).isDirectory(), readdirSync(at('sibling'))]).toEqual([true, ['lib.sh']]);
  expect(['run.sh', 'plain.sh'].map((name) => statSync(at(name)).mode & 0o100)).toEqual([0o100, 0]);
  await installed.close();
  expect([installed.folder, session.root].filter(existsSync)).toEqual([]);
});

test('a version cannot lead out of its folder, and the space can be left out', async () => {
  const root = folder({ '.claude-plugin/plugin.json': { name: 'demo', version: '../../../x' } });
  expect((await (await installFirst(root)).openSession()).root).toMatch(/\/files\/.*\/local\/demo\/-\.-\.\.-\.\.-x$/);
});

test('a copy whose folder has been moved behind a link is not given to the next session', async () => {
  const installed = await installFirst(pluginFolder({}));
  const first = await installed.openSession();
  const above = dirname(first.root);
  renameSync(above, `${above}-moved`);
  symlinkSync(`${above}-moved`, above, 'junction');
  await first.close();
  const { root } = await installed.openSession();
  expect(realpathSync(root)).toBe(root);
});

const BUILT = { 'node_modules/dates/index.js': '' };

test.each([
  ['a lockfile', { ...needingPackage(), ...BUILT }, true, false],
  ['no lockfile', { ...needingPackage(), ...BUILT, 'package-lock.json': undefined }, false, false],
  ['an ignored lockfile', { ...needingPackage(), ...BUILT, '.gitignore': 'node_modules\n*-lock.json' }, false, false],
  ['overrides', { ...needingPackage({ overrides: {} }), ...BUILT }, false, false],
  ['no node_modules', needingPackage(), false, true],
])("the checkout's packages come along only where an install would fetch them: %s", async (_, files, copied, lacks) => {
  const installed = await installFirst(commitAll(pluginFolder({ '.gitignore': 'node_modules', ...files })));
  const { root } = await installed.openSession();
  expect([existsSync(join(root, 'node_modules/dates')), installed.lacksPackages]).toEqual([copied, lacks]);
});

test('what an install script has built stays behind', async () => {
  const paths = ['dates/build/Release/a.node', 'dates/prebuilds/a.node', 'other/build/Release/a.node'].map(
    (path) => `node_modules/${path}`,
  );
  const files = {
    ...needingPackage({}, { hasInstallScript: true }),
    ...Object.fromEntries(paths.map((path) => [path, ''])),
  };
  const installed = await installFirst(pluginFolder(files));
  expect(paths.map((path) => existsSync(join(installed.folder, path)))).toEqual([false, true, true]);
});

test('a file in Git LFS is its pointer, with its run bit', async () => {
  const hash = createHash('sha256').update('#!/bin/sh\n').digest('hex');
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${hash}\nsize 10\n`;
  const files = { '.gitattributes': 'bin/* filter=lfs\n', 'bin/a': '#!/bin/sh\n', 'bin/b': pointer, c: 'text' };
  const at = (await installFirst(pluginFolder(files))).folder;
  expect(['bin/a', 'bin/b', 'c'].map((path) => readFileSync(join(at, path), 'utf8'))).toEqual([
    pointer,
    pointer,
    'text',
  ]);
  expect(statSync(join(at, 'bin/a')).mode & 0o100).toBe(0o100);
});

test('a session has its files and a git repository, and none of our secrets', async () => {
  const files = { 'a/b.txt': '1', '~/.rc': '2', '${CLAUDE_PLUGIN_DATA}/state': '3' };
  const user = { GITHUB_TOKEN: 'hush', NODE_OPTIONS: 'hush', LANG: 'C' };
  const installed = await installFirst(pluginFolder({}), { user });
  const { home, project, data, env } = await installed.openSession({ files });
  const paths = [join(project, 'a/b.txt'), join(home, '.rc'), join(data, 'state')];
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(['1', '2', '3']);
  expect(git(project, 'status', '--short', '--branch')).toBe('## main\n?? a/\n');
  expect(git(project, 'log', '--format=%s')).toBe('Start\n');
  expect(env).toMatchObject({ HOME: home, LANG: 'C', PATH: process.env.PATH });
  expect(Object.values(env)).not.toContain('hush');
  await expect(installed.openSession({ files: { '../../x': '' } })).rejects.toThrow('is outside');
});
