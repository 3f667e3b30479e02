import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { marketplaceOf } from '../../eval/lint/examples.ts';
import { cleanEnv, cli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { PAGE } from '../support/lint.ts';

const NAMES = ['één', 'two'];
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
    cwd,
    env: cleanEnv(),
    stdio: 'pipe',
  });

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
