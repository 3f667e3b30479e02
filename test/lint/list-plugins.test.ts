import { expect, test } from 'vitest';
import { lint } from '../../eval/index.ts';
import { folder } from '../support/folder.ts';

const skill = '---\ndescription: Ships a release. Use when the user asks to ship.\n---\nShip it.\n';
const files = {
  '.claude-plugin/marketplace.json': JSON.stringify({
    name: 'shop',
    owner: { name: 'Shop' },
    plugins: [
      { name: 'a', source: './a' },
      { name: 'b', source: './b', version: '2.0.0' },
    ],
  }),
  'a/.claude-plugin/plugin.json': '{"name": "a", "version": "1.0.0"}',
  'a/skills/ship/SKILL.md': skill,
  'a/skills/sail/SKILL.md': skill,
  'b/commands/go.md': skill,
};

test('the report names the marketplace, and each plugin with its version and parts', async () => {
  const { marketplace, plugins } = await lint({ root: folder(files), env: {} });
  expect({ marketplace, plugins }).toEqual({
    marketplace: 'shop',
    plugins: [
      { name: 'a', version: '1.0.0', folder: 'a', checked: { skills: 2 } },
      { name: 'b', version: '2.0.0', folder: 'b', checked: { commands: 1 } },
    ],
  });
});

test('a plugin that was not checked is not listed', async () => {
  const { plugins } = await lint({ root: folder(files), env: {}, skill: 'ship' });
  expect(plugins).toEqual([{ name: 'a', version: '1.0.0', folder: 'a', checked: { skills: 1 } }]);
});

test('a loose skill is no plugin', async () => {
  expect((await lint({ root: folder({ 'SKILL.md': skill }), env: {} })).plugins).toEqual([]);
});
