import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

const SKILL = { 'skills/ship/SKILL.md': '---\nname: ship\ndescription: Tags a release.\n---\nTag it.\n' };
const lint = async (path, fields, files) =>
  (await findingsOf({ ...SKILL, ...files, [path]: { name: 'demo', ...fields } })).map((line) =>
    line.replace(`${path}:`, '').replace(' dead-host-path', ''),
  );

test('a dead path is CRITICAL only where the skills are seen to go with it', async () => {
  const fields = { skills: './Skills', hooks: './gone.json', interface: { logo: './logo.png' } };
  expect(await lint('.codex-plugin/plugin.json', fields)).toEqual([
    '3:13 critical: Codex\'s skills path "./Skills" does not exist',
    '4:12 warning: Codex\'s hooks path "./gone.json" does not exist',
    '6:13 warning: Codex\'s interface.logo path "./logo.png" does not exist',
  ]);
  expect(await lint('.cursor-plugin/plugin.json', { skills: 'gone' })).toEqual([
    '3:13 warning: Cursor\'s skills path "gone" does not exist',
  ]);
});

test('a plugin with no skills loses none', async () => {
  const files = { 'skills/ship/SKILL.md': undefined, 'commands/ship.md': 'Tag it.\n' };
  expect(await lint('.codex-plugin/plugin.json', { skills: './skills/' }, files)).toEqual([
    '3:13 warning: Codex\'s skills path "./skills/" does not exist',
  ]);
});

test('Codex ignores a path with no "./", which Copilot CLI takes', async () => {
  expect(await lint('.codex-plugin/plugin.json', { skills: 'skills' })).toEqual([
    '3:13 warning: Codex\'s skills path "skills" is ignored',
  ]);
  expect(await lint('.github/plugin/plugin.json', { skills: 'skills' })).toEqual([]);
  expect(await lint('.github/plugin/plugin.json', { skills: '../skills' })).toEqual([
    '3:13 warning: Copilot CLI\'s skills path "../skills" leads out of the plugin',
  ]);
});

test('patterns, URLs and inline values are no paths', async () => {
  const fields = { skills: 'skills/*', logo: 'https://example.com/logo.png', hooks: {} };
  expect(await lint('.cursor-plugin/plugin.json', fields)).toEqual([]);
});

test("a marketplace's local sources must exist", async () => {
  const sources = ['./gone', { source: 'url', url: 'https://example.com/a.git' }, { source: 'url', url: './' }];
  expect(
    await lint('.agents/plugins/marketplace.json', { plugins: sources.map((source) => ({ name: 'demo', source })) }),
  ).toEqual(['6:17 critical: Codex\'s source path "./gone" does not exist']);
});

test('a file is as good as a folder', async () => {
  expect(await lint('.codex-plugin/plugin.json', { interface: { logo: './logo.png' } }, { 'logo.png': '' })).toEqual(
    [],
  );
});

test('a source that is elsewhere is not looked for', async () => {
  const sources = [
    { source: 'github', repo: 'a/b' },
    { source: 'url', url: 'a/b' },
  ];
  expect(
    await lint('.agents/plugins/marketplace.json', { plugins: sources.map((source) => ({ name: 'demo', source })) }),
  ).toEqual([]);
});

test('the Agent Plugins format has no paths', async () => {
  const market = { '.github/plugin/marketplace.json': { name: 'tools', plugins: [{ name: 'demo', source: './' }] } };
  const ofPaths = async (fields) =>
    (await lint('plugin.json', { skills: './gone', ...fields }, market)).filter((line) => line.includes('skills path'));
  expect(await ofPaths({})).toHaveLength(1);
  expect(await ofPaths({ $schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json' })).toEqual([]);
});
