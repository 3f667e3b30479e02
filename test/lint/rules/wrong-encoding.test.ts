import { expect, test } from 'vitest';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'UTF-16',
    { 'skills/ship/SKILL.md': Buffer.from('\uFEFF---\ndescription: Ships a release.\n---\nGo.\n', 'utf16le') },
    ['skills/ship/SKILL.md:1:1 critical wrong-encoding: the file is saved as UTF-16, which Claude Code cannot read'],
  ],
  [
    'a legacy code page',
    { 'skills/ship/SKILL.md': Buffer.from('---\ndescription: Ships a café.\n---\nGo.\n', 'latin1') },
    ['skills/ship/SKILL.md:2:25 warning wrong-encoding: the file is not UTF-8, so Claude Code garbles this character'],
  ],
  [
    'a mark before MCP servers',
    { '.mcp.json': '\uFEFF{ "db": { "command": "db" } }' },
    ['.mcp.json:1:1 critical wrong-encoding: Claude Code rejects this file, as it starts with a byte-order mark'],
  ],
  [
    'UTF-16 in hooks, once',
    { 'hooks/hooks.json': Buffer.from('\uFEFF{ "hooks": {} }', 'utf16le') },
    ['hooks/hooks.json:1:1 critical wrong-encoding: the file is saved as UTF-16, which Claude Code cannot read'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a mark before a manifest with hooks, and before a skill',
    {
      '.claude-plugin/plugin.json': '\uFEFF{ "name": "demo", "hooks": {} }',
      'skills/ship/SKILL.md': '\uFEFF---\ndescription: Ships a release.\n---\nGo.\n',
    },
  ],
  [
    'a mark before a manifest with a server',
    { '.claude-plugin/plugin.json': '\uFEFF{ "name": "demo", "mcpServers": { "db": { "command": "db" } } }' },
  ],
  [
    'a mark before a marketplace with a server',
    {
      '.claude-plugin/marketplace.json': `\uFEFF${JSON.stringify(Object.values(marketplaceOf({ name: 'demo', source: './', mcpServers: { db: { command: 'db' } } }))[0])}`,
    },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test("a mark before a project's settings is clean", async () => {
  expect(await findingsOf({ '.claude/settings.json': '\uFEFF{}' })).toEqual([]);
});
