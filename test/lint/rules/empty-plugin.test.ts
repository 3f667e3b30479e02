import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf, lintFolder, PAGE, pluginFolder } from '../../support/lint.ts';

const listing = (fields) =>
  marketplaceOf({ name: 'demo', source: './' }, { name: 'notes', source: './notes', ...fields });

test('components that are all in .claude/', async () => {
  expect(await findingsOf({ '.claude/commands/a.md': PAGE })).toEqual([
    '.claude-plugin/plugin.json:1:1 warning empty-plugin: Claude Code finds no component in the plugin "demo"',
  ]);
});

test('a source that is one level off', async () => {
  expect(await findingsOf({ ...listing(), 'notes/src/commands/a.md': PAGE })).toEqual([
    '.claude-plugin/marketplace.json:13:17 warning empty-plugin: Claude Code finds no component in the plugin "notes"',
  ]);
});

test.each([
  ['a .claude/ for contributors', { '.claude/commands/a.md': PAGE, 'commands/b.md': PAGE }],
  ['a manifest that no entry leads to', { ...marketplaceOf(), '.claude/commands/a.md': PAGE }],
  ['a theme alone', { ...listing(), 'notes/themes/dusk.json': {} }],
  ['a source with components and no manifest', { ...listing(), 'notes/commands/a.md': PAGE }],
  [
    'an entry that declares its own server',
    { ...listing({ mcpServers: { a: { command: 'a' } } }), 'notes/README.md': '' },
  ],
  ['an entry that only depends on others', { ...listing({ dependencies: ['demo'] }), 'notes/README.md': '' }],
  [
    "an empty plugin below a project's own commands",
    {
      ...listing(),
      'commands/b.md': PAGE,
      '.claude/commands/a.md': PAGE,
      'notes/.claude-plugin/plugin.json': { name: 'notes' },
    },
  ],
])('allows %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('a submodule that is not checked out is INFO', async () => {
  const root = pluginFolder({ ...listing(), '.gitmodules': '[submodule "notes"]\n\tpath = notes\n' });
  mkdirSync(join(root, 'notes'));
  expect((await lintFolder(root)).findings).toMatchObject([{ rule: 'empty-plugin', severity: 'info' }]);
});
