import { expect, test } from 'vitest';
import { probed, serverRunning } from '../../support/probe.ts';

test('quotes the error that a server died of', async () => {
  expect(await probed(serverRunning("throw new TypeError('no table');"))).toEqual([
    '.mcp.json:3:16 critical failing-server: the server crashes: TypeError: no table',
  ]);
});

test("a path is looked for in the user's project, whatever the cwd says", async () => {
  const notes = { command: 'node', args: ['server.mjs'], cwd: '${CLAUDE_PLUGIN_ROOT}' };
  expect(await probed({ ...serverRunning(), '.mcp.json': { notes } })).toEqual([
    ".mcp.json:3:16 critical failing-server: the server cannot start: Error: Cannot find module '${CLAUDE_PROJECT_DIR}/server.mjs'",
  ]);
});

test('one that leaves by its own choice is a warning', async () => {
  expect(await probed(serverRunning('process.exit(0);'))).toEqual([
    '.mcp.json:3:16 warning failing-server: the server exits with code 0',
  ]);
});

test('a list that breaks the protocol is no list', async () => {
  const files = serverRunning();
  files['answer.mjs'] = files['answer.mjs'].replace('about, tools }', 'about, tools: 1 }');
  expect(await probed(files)).toEqual([
    expect.stringMatching(
      /warning failing-server: the server gives no list of tools: its answer to tools\/list has no list/,
    ),
  ]);
});

test('one that asks for a secret has not failed', async () => {
  expect(await probed(serverRunning("if (!process.env.NOTES_TOKEN) throw new Error('set NOTES_TOKEN');"))).toEqual([
    'skipped secret: server "notes": it needs a value for NOTES_TOKEN',
  ]);
});

test.each([
  ['${CLAUDE_PLUGIN_ROOT}/server.mjs', 'EACCES'],
  ['${CLAUDE_PLUGIN_ROOT}/server.mjs/run', 'ENOTDIR'],
  ['node server.mjs', 'ENOENT'],
])('%s cannot be started', async (command, code) => {
  expect(await probed({ ...serverRunning(), '.mcp.json': { notes: { command } } })).toEqual([
    `.mcp.json:3:16 critical failing-server: the server cannot start: cannot run ${command}: ${code}`,
  ]);
});

test('a server that the manifest replaces is not started', async () => {
  const { '.mcp.json': mcpServers, ...files } = serverRunning();
  const replaced = { notes: { command: 'node', args: ['./server.mjs'] } };
  const manifest = { name: 'demo', mcpServers };
  expect(await probed({ ...files, '.mcp.json': replaced, '.claude-plugin/plugin.json': manifest })).toEqual([]);
});
