import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hook, manifestWith, marketplaceOf } from '../../eval/lint/examples.ts';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { under } from '../plugin/fixtures.ts';
import { folder } from '../support/folder.ts';
import { PAGE } from '../support/lint.ts';

const pages = (...paths) => Object.fromEntries(paths.map((path) => [path, PAGE]));

/** One line a plugin: its kind, folder and components. */
async function load(files, name = 'root') {
  const { plugins } = await loadProject(openWorkspace(join(folder(under(name, files)), name)), {});
  return plugins.map(({ kind, folder: path, documents, hooks, mcpServers }) =>
    [
      `${kind} ./${path}`,
      ...documents.map((document) => `${document.kind} ${document.name}`),
      ...hooks.map(({ event }) => `hook ${event}`),
      ...mcpServers.map(({ key }) => `server ${key}`),
    ].join(', '),
  );
}

const STOP = { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] };

test.each([
  [
    'a plugin with no manifest',
    pages('skills/a/SKILL.md', 'commands/git/b.md', 'agents/c.md', 'output-styles/d.md', 'rules/e.md'),
    ['plugin ./, skill a, command git:b, agent c, outputStyle d, rule e'],
  ],
  ['a folder holding plugin/', pages('plugin/skills/a/SKILL.md', 'agents/notes.md'), ['plugin ./plugin, skill a']],
  ['one skill', pages('SKILL.md', 'examples/SKILL.md'), ['skills ./, skill root']],
  ['a folder of skills', pages('a/SKILL.md', 'b/SKILL.md', 'README.md'), ['skills ./, skill a, skill b']],
  [
    'a folder of plugins',
    { ...under('a', manifestWith({})), ...under('plugins/b', manifestWith({})) },
    ['plugin ./a', 'plugin ./plugins/b'],
  ],
  [
    'a project, whose own agents/ is no plugin',
    {
      ...pages('.claude/agents/a.md', 'agents/notes.md'),
      '.claude/settings.json': { hooks: STOP },
      '.mcp.json': { mcpServers: { db: {} } },
    },
    ['project ./, agent a, hook Stop, server db'],
  ],
  [
    'manifest paths that add and that replace',
    {
      ...manifestWith({ skills: './more', commands: './b.md' }),
      ...pages('skills/a/SKILL.md', 'more/c/SKILL.md', 'commands/x.md', 'b.md'),
    },
    ['plugin ./, skill a, skill c, command b'],
  ],
  [
    'hooks in a file, the manifest and a skill, but not in an agent',
    {
      ...hook('true', 'Setup'),
      ...manifestWith({ hooks: STOP }),
      ...Object.fromEntries(
        ['skills/a/SKILL.md', 'agents/b.md'].map((path) => [path, `---\nhooks: ${JSON.stringify(STOP)}\n---\n`]),
      ),
    },
    ['plugin ./, skill a, agent b, hook Setup, hook Stop, hook Stop'],
  ],
  ['a skill among commands', pages('commands/a/SKILL.md', 'commands/a/refs/b.md'), ['plugin ./, skill a']],
  [
    'entries that share the root, and a remote one',
    {
      ...marketplaceOf(
        { name: 'a', source: './', skills: ['./skills/a'] },
        { name: 'b', source: './', skills: ['./skills/b'] },
        { name: 'c', source: { source: 'npm', package: 'c' } },
      ),
      ...pages('skills/a/SKILL.md', 'skills/b/SKILL.md'),
    },
    ['plugin ./, skill a', 'plugin ./, skill b'],
  ],
  [
    'the plugins of a broken marketplace',
    { '.claude-plugin/marketplace.json': '{', ...under('plugins/a', manifestWith({})) },
    ['plugin ./plugins/a'],
  ],
  ['nothing', pages('README.md', 'docs/a.md'), []],
  ['a language server alone', { '.lsp.json': {} }, ['plugin ./']],
  ['an MCP server alone', { '.mcp.json': { db: {} } }, ['plugin ./, server db']],
  ['components that are all beside the place of the manifest', pages('.claude-plugin/agents/a.md'), ['plugin ./']],
  [
    'an absolute path, which names no file of the plugin',
    { ...manifestWith({ commands: '/b.md' }), ...pages('b.md') },
    ['plugin ./'],
  ],
])('%s', async (_, files, plugins) => expect(await load(files)).toEqual(plugins));

test('a .claude folder as the root', async () => {
  expect(await load(pages('skills/a/SKILL.md'), '.claude')).toEqual(['project ./, skill a']);
});

test('a workflow is named by its script, in a folder or by its own path', async () => {
  const meta = (name) => `export const meta = { name: '${name}' };`;
  const files = { 'flows/a.js': meta('a'), 'flows/notes.md': meta('notes'), 'b.js': meta('b') };
  const root = folder({ ...manifestWith({ workflows: ['./flows', './b.js'] }), ...files });
  expect((await loadProject(openWorkspace(root), {})).plugins[0].workflows).toEqual(['a', 'b']);
});

test('a bundle, or a folder, is not read as JSON', async () => {
  const root = folder({
    ...manifestWith({ mcpServers: './db.mcpb', hooks: './hooks' }),
    'db.mcpb': 'PK',
    'hooks/a': '',
  });
  const { json, unreadable } = await loadProject(openWorkspace(root), {});
  expect([json.map(({ file }) => file.path), unreadable]).toEqual([['.claude-plugin/plugin.json'], []]);
});
