import { expect, test } from 'vitest';
import { manifestWith } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'a URL with no type',
    { '.mcp.json': { docs: { url: 'https://example.com' } } },
    ['.mcp.json:2:3 critical invalid-mcp-server: server "docs" has a "url" but no "type"'],
  ],
  [
    'another wrapper',
    { '.mcp.json': { servers: { db: { command: 'db' } } } },
    ['.mcp.json:2:3 critical invalid-mcp-server: "servers" is read as one server, and the servers in it do not load'],
  ],
  [
    'an unknown type',
    { '.mcp.json': { docs: { type: 'https', url: 'https://example.com' } } },
    [
      '.mcp.json:3:13 critical invalid-mcp-server: docs.type must be "stdio", "http", "streamable-http", "sse" or "ws", but is "https"',
    ],
  ],
  [
    'a number in the environment',
    { '.mcp.json': { db: { command: 'db', env: { PORT: 5432 } } } },
    ['.mcp.json:5:15 critical invalid-mcp-server: db.env.PORT must be a string, but is 5432'],
  ],
  [
    'no command',
    manifestWith({ mcpServers: { db: { args: [] } } }),
    ['.claude-plugin/plugin.json:4:5 critical invalid-mcp-server: mcpServers.db lacks "command"'],
  ],
  [
    'a schema link with no wrapper',
    { '.mcp.json': { $schema: 'x', db: { command: 'db' } } },
    ['.mcp.json:2:14 critical invalid-mcp-server: $schema must be an object, but is "x"'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a URL from a variable',
    { '.mcp.json': { $schema: 'x', mcpServers: { docs: { type: 'http', url: '${DOCS_URL}' } } } },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
