import { expect, test } from 'vitest';
import { manifestWith } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'two definitions',
    { '.mcp.json': { db: { command: 'a' } }, ...manifestWith({ mcpServers: { db: { command: 'b' } } }) },
    ['.claude-plugin/plugin.json:4:5 warning duplicate-server-name: server "db" replaces the one in .mcp.json'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'the default file named in the manifest',
    { '.mcp.json': { db: { command: 'a' } }, ...manifestWith({ mcpServers: './.mcp.json' }) },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('the same definition twice loses nothing', async () => {
  const mcpServers = { db: { command: 'a' } };
  expect(await findingsOf({ '.mcp.json': mcpServers, ...manifestWith({ mcpServers }) })).toEqual([]);
});
