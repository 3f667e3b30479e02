import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { manifestWith, marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { adviceOf, findingsOf, PAGE, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a component',
    manifestWith({ mcpServers: './servers.json' }),
    ['.claude-plugin/plugin.json:3:17 critical missing-manifest-path: mcpServers path "./servers.json" does not exist'],
  ],
  [
    'letter case',
    { ...skill(), ...manifestWith({ skills: ['./Skills/'] }) },
    ['.claude-plugin/plugin.json:4:5 critical missing-manifest-path: skills path "./Skills/" does not exist'],
  ],
  [
    'a source',
    marketplaceOf({ name: 'notes', source: './plugins/notes' }),
    [
      '.claude-plugin/marketplace.json:9:17 critical missing-manifest-path: source path "./plugins/notes" does not exist',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['a bundle by URL', manifestWith({ mcpServers: 'https://example.com/db.mcpb' })]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);

test.each([
  ['./commands/', 'warning'],
  ['./prompts/', 'critical'],
])('beside a skill, the missing folder %s is %s', async (commands, severity) => {
  const files = { [SKILL]: described(''), '.claude-plugin/plugin.json': { name: 'demo', commands } };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-manifest-path`]);
});

test.each([
  ['more', 'info'],
  ['other', 'critical'],
])('with a submodule at %s that is not checked out, a path in more/ is %s', async (path, severity) => {
  const files = {
    [SKILL]: described(''),
    '.gitmodules': `[submodule "a"]\n\tpath = ${path}\n`,
    '.claude-plugin/plugin.json': { name: 'demo', skills: './more/skills' },
  };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-manifest-path`]);
});

test.each([
  ['./.mcp.json', 'warning'],
  ['./servers.json', 'critical'],
])('beside a skill, the missing file %s is %s', async (mcpServers, severity) => {
  const files = { [SKILL]: described(''), '.claude-plugin/plugin.json': { name: 'demo', mcpServers } };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-manifest-path`]);
});

test('a pattern is not expanded', async () => {
  expect(await adviceOf(manifestWith({ commands: './cmd/*.md' }))).toEqual([
    expect.stringContaining('patterns are not expanded'),
  ]);
});

test('a default place is CRITICAL in a plugin with nothing else, whatever its neighbours have', async () => {
  const files = { ...manifestWith({ commands: './commands/' }), '.claude/commands/a.md': PAGE };
  expect(await severitiesOf(files)).toEqual(['critical missing-manifest-path']);
});
