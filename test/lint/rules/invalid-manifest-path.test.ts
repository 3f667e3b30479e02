import { expect, test } from 'vitest';
import { described } from '../../support/documents.ts';
import { agentWith, manifestWith, marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'no prefix',
    { ...skill(), ...manifestWith({ skills: 'skills' }) },
    ['.claude-plugin/plugin.json:3:13 critical invalid-manifest-path: skills path "skills" does not start with "./"'],
  ],
  [
    'a folder of agents',
    { ...agentWith(), ...manifestWith({ agents: './agents/' }) },
    ['.claude-plugin/plugin.json:3:13 critical invalid-manifest-path: agents path "./agents/" is not a .md file'],
  ],
  [
    'a parent folder',
    manifestWith({ commands: ['./../commands'] }),
    ['.claude-plugin/plugin.json:4:5 critical invalid-manifest-path: commands path "./../commands" has ".."'],
  ],
  [
    'a backslash',
    manifestWith({ commands: '.\\commands' }),
    ['.claude-plugin/plugin.json:3:15 critical invalid-manifest-path: commands path ".\\commands" has a backslash'],
  ],
  [
    'a variable',
    manifestWith({ hooks: '${CLAUDE_PLUGIN_ROOT}/hooks.json' }),
    [
      '.claude-plugin/plugin.json:3:12 critical invalid-manifest-path: hooks path "${CLAUDE_PLUGIN_ROOT}/hooks.json" is not relative',
    ],
  ],
  [
    'hooks that are not JSON',
    manifestWith({ hooks: './hooks' }),
    ['.claude-plugin/plugin.json:3:12 critical invalid-manifest-path: hooks path "./hooks" is not a .json file'],
  ],
  [
    'a skill file',
    { ...skill(), ...manifestWith({ skills: './skills/ship/SKILL.md' }) },
    ['.claude-plugin/plugin.json:3:13 warning invalid-manifest-path: skills path "./skills/ship/SKILL.md" is a file'],
  ],
  [
    'a command that is not Markdown',
    { 'go.txt': 'Go.', ...manifestWith({ commands: './go.txt' }) },
    ['.claude-plugin/plugin.json:3:15 critical invalid-manifest-path: commands path "./go.txt" is not a .md file'],
  ],
  [
    'a URL as a source',
    marketplaceOf({ name: 'notes', source: 'https://example.com/notes.git' }),
    [
      '.claude-plugin/marketplace.json:9:17 critical invalid-manifest-path: source path "https://example.com/notes.git" is not relative',
    ],
  ],
  [
    'a hooks file in an entry',
    { 'h.json': { hooks: {} }, ...marketplaceOf({ name: 'demo', source: './', hooks: './h.json' }) },
    [
      '.claude-plugin/marketplace.json:10:16 critical invalid-manifest-path: hooks path "./h.json" is not loaded from a marketplace entry',
    ],
  ],
  [
    'a file as a source',
    { 'a.zip': '', ...marketplaceOf({ name: 'notes', source: './a.zip' }) },
    ['.claude-plugin/marketplace.json:9:17 critical invalid-manifest-path: source path "./a.zip" is a file'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'the root as a skill',
    { 'SKILL.md': '---\ndescription: Ships a release.\n---\nGo.\n', ...manifestWith({ skills: '.' }) },
  ],
  [
    'a bare source under pluginRoot',
    {
      'all/notes/.claude-plugin/plugin.json': { name: 'notes' },
      '.claude-plugin/marketplace.json': {
        name: 'tools',
        owner: { name: 'A' },
        metadata: { pluginRoot: './all' },
        plugins: [{ name: 'notes', source: 'notes' }],
      },
    },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  [{ hooks: './hooks/hooks.json' }, 'warning'],
  [{ hooks: './hooks/more.json' }, 'critical'],
  [{ skills: ['./skills/ship/SKILL.md'] }, 'warning'],
  [{ skills: ['./more/tag/SKILL.md'] }, 'critical'],
])('an entry with %j is %s', async (fields, severity) => {
  const plugins = [{ name: 'demo', source: './demo', ...fields }];
  const found = await severitiesOf({
    '.claude-plugin/plugin.json': undefined,
    '.claude-plugin/marketplace.json': { name: 'tools', owner: { name: 'a' }, plugins },
    'demo/skills/ship/SKILL.md': described(''),
    'demo/more/tag/SKILL.md': described(''),
    'demo/hooks/hooks.json': { hooks: {} },
    'demo/hooks/more.json': { hooks: {} },
  });
  expect(found.filter((each) => each.endsWith('invalid-manifest-path'))).toEqual([`${severity} invalid-manifest-path`]);
});

test.each([
  [{ commands: 'go.md' }, './go.md'],
  [{ commands: '.' }, './'],
])('%j can be fixed', async (fields, right) => {
  expect((await lintPlugin({ ...manifestWith(fields), 'go.md': PAGE })).findings).toMatchObject([
    { help: `write "${right}"`, fixable: true },
  ]);
});

test('under pluginRoot, only a bare name may go without "./"', async () => {
  const plugins = [{ name: 'notes', source: 'team/notes' }];
  expect(
    await severitiesOf({
      'all/team/notes/.claude-plugin/plugin.json': { name: 'notes' },
      '.claude-plugin/marketplace.json': {
        name: 'tools',
        owner: { name: 'A' },
        metadata: { pluginRoot: './all' },
        plugins,
      },
    }),
  ).toEqual(['critical invalid-manifest-path']);
});

test('a skill that only another entry loads is lost to this one', async () => {
  const market = marketplaceOf(
    { name: 'a', source: './', skills: './skills/ship/SKILL.md' },
    { name: 'b', source: './' },
  );
  expect(await severitiesOf({ ...skill(), ...market, '.claude-plugin/plugin.json': undefined })).toEqual([
    'critical invalid-manifest-path',
  ]);
});

test.each([
  ['../../elsewhere', 'a', 1],
  ['./plugins/../plugins', 'a', 1],
  ['/srv/plugins', 'a', 1],
  ['', 'a', 1],
  ['plugins', 'a', 0],
  ['./plugins', 'a', 0],
  ['../../elsewhere', './plugins/a', 0],
])('the pluginRoot %j before the source %j', async (pluginRoot, source, count) => {
  const { findings } = await lintPlugin({
    '.claude-plugin/marketplace.json': {
      name: 'tools',
      owner: { name: 'A' },
      metadata: { pluginRoot },
      plugins: [{ name: 'a', source }],
    },
    'plugins/a/commands/go.md': PAGE,
  });
  const own = findings.filter(({ rule }) => rule === 'invalid-manifest-path');
  expect(own.map(({ severity, message }) => `${severity} ${message.split(' ', 1)}`)).toEqual(
    Array(count).fill('critical pluginRoot'),
  );
});
