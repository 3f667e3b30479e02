import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hook } from '../../eval/lint/examples.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { diskFiles, withUnsaved } from '../../eval/source/file-system.ts';
import { GitTrees } from '../../eval/source/git-tree.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll, git } from '../support/git.ts';
import { lintFolder, lintOpened, PAGE, pluginFolder } from '../support/lint.ts';

const lintFiles = (files) => lintOpened(openWorkspace(files.root, undefined, files));

const TEXTS = {
  ...hook({ type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/scripts/check.py"' }),
  'scripts/check.py': 'def (:\n',
  'config.json': { rules: { 'duplicate-key': 'off' } },
  '.mcp.json': '\uFEFF{ "mcpServers": {}, "mcpServers": {} }',
  'skills/één/SKILL.md': `${PAGE}[a](a.md)\n`.replaceAll('\n', '\r\n'),
  'skills/large/SKILL.md': 'x'.repeat(3_000_000),
  'skills/binary/SKILL.md': 'a\0\0b',
};

test('unsaved text, in new files and folders too, gives the report that saving it gives', async () => {
  const root = pluginFolder({ 'scripts/check.py': 'pass\n', 'skills/old/SKILL.md': PAGE });
  const texts = Object.entries(TEXTS).map(([path, text]) => [path, text.length ? text : JSON.stringify(text)]);
  const unsaved = await lintFiles(withUnsaved(diskFiles(root), new Map(texts)));
  expect(unsaved.findings.length).toBeGreaterThan(4);
  expect(unsaved).toEqual(await lintFolder(writeFiles(root, Object.fromEntries(texts))));
});

describe('a git tree', () => {
  const open = (root, env = cleanEnv()) => {
    const trees = new GitTrees(root, env);
    onTestFinished(() => trees.close());
    return trees;
  };

  test('gives the report that its checkout gave', async () => {
    const top = folder();
    const root = writeFiles(join(top, 'plugin'), {
      ...TEXTS,
      '.claude-plugin/plugin.json': { name: 'kit' },
      'bin/runs': '#!/bin/sh\n',
      'bin/stays (no run bit)': '#!/bin/sh\n',
      'skills/huge/data.json': ' '.repeat(9_000_000),
      'skills/linked': '-> één',
      'commands/dead.md': '-> none.md',
      'commands/loop.md': '-> loop.md',
      'commands/out.md': '-> ../../out.md',
      'commands/folder.md/a.txt': '',
      '../out.md': PAGE,
    });
    commitAll(top);
    const checkedOut = await lintFolder(root);
    for (const name of ['skills', 'bin', 'config.json', 'hooks']) rmSync(join(root, name), { recursive: true });
    expect(await lintFiles(await open(root).at('HEAD'))).toEqual(checkedOut);
  });

  test('reads many commits at once, and tells what they share', async () => {
    const root = commitAll(folder({ 'a/x': 'one', 'b/x': 'same', link: '-> a/x' }));
    commitAll(writeFiles(root, { 'a/x': 'two' }));
    const trees = open(root);
    const [before, none, after, twoLines] = await Promise.all(
      ['HEAD~', 'no such', 'HEAD', 'HEAD\nHEAD'].map((commit) => trees.at(commit)),
    );
    expect([before, after].map((tree) => tree.read('link', 'link').text)).toEqual(['one', 'two']);
    expect(['a', 'b'].map((path) => before.idOf(path) === after.idOf(path))).toEqual([false, true]);
    expect([after.readLink('link'), none, twoLines]).toEqual(['a/x', undefined, undefined]);
  });

  test('fetches nothing, since the config of a partial clone names the program for that', async () => {
    const root = commitAll(folder({ a: 'one' }));
    const id = git(root, 'rev-parse', 'HEAD:a').trim();
    rmSync(join(root, '.git/objects', id.slice(0, 2), id.slice(2)));
    const remote = { url: root, promisor: 'true', uploadpack: `touch "${root}/ran"; false` };
    for (const [key, value] of Object.entries(remote)) git(root, 'config', `remote.origin.${key}`, value);
    git(root, 'config', 'protocol.file.allow', 'always');
    await expect(open(root).at('HEAD')).rejects.toThrow('whole');
    expect(existsSync(join(root, 'ran'))).toBe(false);
  });

  test('names the cause when there is no repository or no git, or an object is gone', async () => {
    await expect(open(folder()).at('HEAD')).rejects.toThrow('needs git');
    const root = commitAll(folder({ a: 'one' }));
    await expect(open(root, {}).at('HEAD')).rejects.toThrow('needs git');
    const id = git(root, 'rev-parse', 'HEAD:a').trim();
    rmSync(join(root, '.git/objects', id.slice(0, 2), id.slice(2)));
    await expect(open(root).at('HEAD')).rejects.toThrow(`git lacks the object ${id}`);
  });
});
