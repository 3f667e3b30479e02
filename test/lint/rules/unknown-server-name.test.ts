import { expect, test } from 'vitest';
import { hook, manifestWith } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'a bundled server without its scope',
    { '.mcp.json': { db: { command: 'db' } }, ...hook({ type: 'mcp_tool', server: 'db', tool: 'a' }) },
    ['hooks/hooks.json:8:23 warning unknown-server-name: the plugin has no MCP server that Claude Code calls "db"'],
  ],
  [
    'a channel with no server',
    manifestWith({ channels: [{ server: 'chat' }] }),
    [
      '.claude-plugin/plugin.json:5:17 warning unknown-server-name: the plugin has no MCP server that Claude Code calls "chat"',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['a server of the user', hook({ type: 'mcp_tool', server: 'github', tool: 'a' })]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);
