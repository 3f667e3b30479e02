import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { hook, manifestWith, marketplaceOf } from '../../eval/lint/examples.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll, git } from '../support/git.ts';
import { PAGE } from '../support/lint.ts';
import { commitEach, demo, releaseIn, releaseLines } from '../support/release.ts';

const LOCAL = ['-c', 'protocol.file.allow=always'];

/** A repository of `outer`, with one of `inner` as its submodule. `move` commits a change in both. */
function withSubmodule(outer, path, inner) {
  const [root, source] = [commitAll(folder(outer)), commitAll(folder(inner))];
  git(root, ...LOCAL, 'submodule', 'add', pathToFileURL(source).href, path);
  commitAll(root);
  const move = (files) => {
    commitAll(writeFiles(source, files));
    git(join(root, path), ...LOCAL, 'pull');
    commitAll(root);
  };
  return { root, move };
}

function cloneOf(root, ...options) {
  const clone = folder();
  git(clone, ...LOCAL, 'clone', ...options, pathToFileURL(root).href, '.');
  return clone;
}

const linesIn = async (root, options) => releaseLines(await releaseIn(root, options));
const stale = (file) => [expect.stringMatching(`critical stale-version: .* changes to "${file}"$`)];

test('a skill that is a submodule is compared file by file', async () => {
  const { root, move } = withSubmodule(manifestWith({ version: '1.0.0' }), 'skills/tag', { 'SKILL.md': PAGE });
  commitAll(writeFiles(root, manifestWith({ version: '1.0.1' })));
  move({ 'README.md': 'Tags.' });
  expect(await linesIn(root)).toEqual([]);
  move({ 'SKILL.md': `${PAGE}Push it.\n` });
  expect(await linesIn(root)).toEqual(stale('skills/tag/SKILL.md'));
  expect(await linesIn(cloneOf(root))).toEqual(stale('skills/tag'));
});

test('a submodule that is not checked out counts when a hook names a file in it', async () => {
  const outer = { ...demo('0.9.0'), ...hook('sh "${CLAUDE_PLUGIN_ROOT}/vendor/a.sh"') };
  const { root, move } = withSubmodule(outer, 'vendor', { 'a.sh': 'true\n' });
  commitAll(writeFiles(root, demo('1.0.0')));
  move({ 'a.sh': 'false\n' });
  expect(await linesIn(cloneOf(root))).toEqual(stale('vendor'));
});

test('a plugin that is a submodule is released when its pointer moves', async () => {
  const { root, move } = withSubmodule(marketplaceOf({ name: 'demo', source: './p' }), 'p', demo('1.0.0'));
  expect(await releaseIn(root)).toMatchObject({ verdict: 'pass', plugins: [{ version: '1.0.0' }] });
  move(demo('1.0.0', 'Push it.'));
  expect(await linesIn(root)).toEqual(stale('skills/ship/SKILL.md'));
  expect(await linesIn(root, { ref: 'HEAD~1' })).toEqual(stale('skills/ship/SKILL.md'));
  move(demo('1.1.0', 'Push it.'));
  expect(await releaseIn(root)).toMatchObject({ verdict: 'pass', plugins: [{ lastVersion: '1.0.0' }] });

  const unchecked = (cause) => ({ verdict: 'incomplete', skipped: [{ reason: expect.stringContaining(cause) }] });
  expect(await releaseIn(cloneOf(root))).toMatchObject(unchecked('git submodule update --init'));
  const shallow = cloneOf(root, '--recurse-submodules', '--shallow-submodules');
  expect(await releaseIn(shallow)).toMatchObject(unchecked('git fetch --unshallow'));
});

test('a listed plugin that git does not have gives no verdict', async () => {
  const root = folder();
  commitEach(root, { ...marketplaceOf({ name: 'demo', source: './p' }), '.gitignore': 'p\n' });
  writeFiles(join(root, 'p'), demo('1.0.0'));
  expect((await releaseIn(root)).verdict).toBe('incomplete');
});
