import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hook, marketplaceOf } from '../../eval/lint/examples.ts';
import { calibrationWith } from '../../eval/lint/rules/calibration/examples.ts';
import { cleanEnv, cli } from '../support/cli.ts';
import { described } from '../support/documents.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll, git } from '../support/git.ts';
import { PAGE, pluginFolder } from '../support/lint.ts';
import { changedFiles } from '../../eval/lint/changed-scope.ts';

const NAMES = ['één', 'two'];

/** A marketplace in a subfolder of its repository. Each plugin and each entry has one finding. */
function repository() {
  const top = folder();
  const root = writeFiles(join(top, 'market'), {
    ...marketplaceOf(...NAMES.map((name, i) => ({ name: `p${i}`, source: `./${name}`, colour: 'red' }))),
    ...Object.fromEntries(NAMES.map((name) => [`${name}/skills/ship/SKILL.md`, `${PAGE}[a](a.md)\n`])),
  });
  git(top, 'init', '-b', 'main');
  git(top, 'add', '.');
  git(top, 'commit', '-m', 'First');
  return root;
}

const changed = async (cwd, ...args) => {
  const { report } = await cli(['--format', 'json', '--changed', ...args], { cwd });
  return report.tier1.findings.map(({ file, line }) => `${file}:${line}`);
};

test('a new file brings in its whole plugin and its entry, and no other', async () => {
  const root = writeFiles(repository(), { 'één/notes.txt': '' });
  expect(await changed(root)).toEqual(['.claude-plugin/marketplace.json:10', 'één/skills/ship/SKILL.md:5']);
});

test('against a ref, only what this branch changed counts', async () => {
  const root = repository();
  const commit = (file) => [writeFiles(root, { [file]: '' }), git(root, 'add', '.'), git(root, 'commit', '-m', 'More')];
  git(root, 'branch', 'work');
  commit('één/a.txt');
  git(root, 'switch', 'work');
  commit('two/a.txt');
  expect(await changed(root, 'main')).toEqual(['.claude-plugin/marketplace.json:15', 'two/skills/ship/SKILL.md:5']);
});

test('a deleted plugin shows as its dead entry', async () => {
  const root = repository();
  rmSync(join(root, 'two'), { recursive: true });
  expect(await changed(root)).toEqual(['.claude-plugin/marketplace.json:14', '.claude-plugin/marketplace.json:15']);
});

test('no change passes, and says so', async () => {
  expect(await cli(['--changed'], { cwd: repository() })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('No plugin has changed since HEAD'),
  });
});

test('before the first commit everything is new', async () => {
  const root = folder({ 'skills/ship/SKILL.md': `${PAGE}[a](a.md)\n` });
  git(root, 'init');
  expect(await changed(root)).toEqual(['skills/ship/SKILL.md:5']);
});

test('an unknown ref, or no repository, is no verdict', async () => {
  expect(await cli(['--changed=nope'], { cwd: repository() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"nope"'),
  });
  expect(await cli(['--changed'], { cwd: folder({ 'SKILL.md': PAGE }) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('git repository'),
  });
});

const rulesChanged = async (cwd, ...args) =>
  (await cli(['--format', 'json', '--changed', ...args], { cwd })).report.tier1.findings.map(
    ({ file, rule }) => `${file} ${rule}`,
  );

const linking = (links) =>
  commitAll(
    folder({
      ...marketplaceOf({ name: 'a', source: './a' }, { name: 'b', source: './b' }),
      'a/hooks/hooks.json': hook({ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/bin/x.sh"' })[
        'hooks/hooks.json'
      ],
      'b/skills/ship/SKILL.md': `${PAGE}[a](a.md)\n`,
      'shared/x.sh': '#!/bin/sh\necho ok\n',
      ...links,
    }),
  );

test.each([
  [{ 'a/bin/x.sh': '-> ../../shared/x.sh' }],
  [{ 'a/bin': '-> ../shared' }],
  [{ 'a/bin/x.sh': '-> ../../alias/x.sh', alias: '-> shared' }],
])('a script that breaks or goes brings in the plugin that links to it: %j', async (links) => {
  const root = linking(links);
  expect(await rulesChanged(root)).toEqual([]);
  writeFiles(root, { 'shared/x.sh': '#!/bin/sh\nif true; then\n' });
  expect(await rulesChanged(root)).toEqual([expect.stringMatching(/^a\/bin\/x.sh .*syntax/)]);
  rmSync(join(root, 'shared/x.sh'));
  expect(await rulesChanged(root)).toContainEqual(expect.stringMatching(/^a\//));
});

test("a deleted script brings in the project's hook that runs it", async () => {
  const command = 'sh "$CLAUDE_PROJECT_DIR/tools/x.sh"';
  const settings = hook({ type: 'command', command })['hooks/hooks.json'];
  const root = commitAll(folder({ '.claude/settings.json': settings, 'tools/x.sh': 'echo ok\n' }));
  rmSync(join(root, 'tools/x.sh'));
  expect(await changed(root)).toEqual([expect.stringContaining('.claude/settings.json')]);
});

function withSubmodule() {
  const root = folder(marketplaceOf({ name: 'a', source: './vendor/plugins/a' }));
  const inner = commitAll(writeFiles(join(root, 'vendor'), { 'plugins/a/skills/ship/SKILL.md': PAGE }));
  return [commitAll(root), inner];
}

test('a plugin in a subfolder of a submodule counts when that is edited, and when it is bumped', async () => {
  const [root, inner] = withSubmodule();
  expect(await changed(root)).toEqual([]);
  writeFiles(inner, { 'plugins/a/skills/ship/SKILL.md': `${PAGE}[a](a.md)\n` });
  expect(await changed(root)).toEqual(['vendor/plugins/a/skills/ship/SKILL.md:5']);
  commitAll(inner);
  expect(await changed(root)).toEqual(['vendor/plugins/a/skills/ship/SKILL.md:5']);
});

test.each([
  ['filter.x.clean', '* filter=x'],
  ['filter.x.process', '* filter=x'],
  ['filter.a=b.clean', '* filter=a=b'],
  ['diff.x.textconv', '* diff=x'],
  ['diff.external', ''],
  ['core.fsmonitor', ''],
  ['core.hooksPath', ''],
])('git runs nothing that %s names, in a repository or its submodule', async (key, attributes) => {
  const [root, inner] = withSubmodule();
  const outside = folder();
  const mark = join(outside, 'ran');
  writeFiles(outside, { 'post-index-change': `#!/bin/sh\ntouch "${mark}"\n` });
  for (const each of [root, inner]) {
    git(each, 'config', key, key === 'core.hooksPath' ? outside : join(outside, 'post-index-change'));
    git(each, 'config', 'filter.x.required', 'true');
    writeFiles(each, { '.git/info/attributes': `${attributes}\n` });
  }
  // With a new time and the same size, git has to compare the content.
  for (const file of ['.claude-plugin/marketplace.json', 'vendor/plugins/a/skills/ship/SKILL.md'])
    utimesSync(join(root, file), 1, 1);
  expect(await changed(root)).toEqual([]);
  expect(existsSync(mark)).toBe(false);
});

test('among bare skills, each is a unit of its own', async () => {
  const root = commitAll(folder({ 'a/SKILL.md': `${PAGE}[a](a.md)\n`, 'b/SKILL.md': `${described('')}[b](b.md)\n` }));
  expect(await changed(writeFiles(root, { 'a/notes.txt': '' }))).toEqual(['a/SKILL.md:5']);
});

test('a changed rubric brings in the samples', async () => {
  const root = commitAll(pluginFolder(calibrationWith({ 'calibration/notes/bad/a.score-2.md': '' })));
  expect(await changed(writeFiles(root, { 'rubrics/README.md': '' }))).toEqual([
    'calibration/notes/bad/a.score-2.md:1',
  ]);
});

test.each([
  ['is not checked out', {}],
  ['has a damaged .git', { 'market/part/.git/HEAD': '' }],
])('a submodule that %s has no changes of its own', async (_, files) => {
  const root = repository();
  git(root, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},market/part`);
  git(root, 'commit', '-m', 'Part');
  mkdirSync(join(root, 'part'));
  writeFiles(join(root, '..'), files);
  expect(await changed(root)).toEqual([]);
});

test('--update-known keeps the entries of plugins that have not changed', async () => {
  const root = repository();
  await cli(['--update-known'], { cwd: root });
  const known = () => readFileSync(join(root, '.skillgate-known.json'), 'utf8');
  const before = known();
  await cli(['--update-known', '--changed'], { cwd: writeFiles(root, { 'two/a.txt': '' }) });
  expect(known()).toBe(before);
});

test('a submodule that is replaced by a link is not looked into', async () => {
  const [root, inner] = withSubmodule();
  const outside = join(folder(), 'vendor');
  renameSync(inner, outside);
  symlinkSync(outside, inner);
  writeFiles(outside, { 'private.md': '' });
  expect(await changedFiles(root, 'HEAD', cleanEnv())).toEqual(['vendor']);
});
