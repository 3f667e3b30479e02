import { expect, test } from 'vitest';
import {
  connectFirst,
  DROPPED_TOOLS,
  KEPT_TOOLS,
  SERVER_BEHAVIOURS,
  serverWith,
  TOOL_RESULTS,
  UNSEEN_TOOLS,
} from '../support/servers.ts';

const namesOf = (tools) => tools?.map(({ name }) => name);

test.each(SERVER_BEHAVIOURS)('a server that %s', async (_, code, tools) => {
  const server = await connectFirst(serverWith({ code }));
  expect(namesOf((await server.listTools()).tools)).toEqual(tools);
  expect((await server.close()).run.ending).toBe('stopped');
});

test('a cursor is followed only once', async () => {
  const server = await connectFirst(
    serverWith({ code: "if (method === 'tools/list') return answer({ tools, nextCursor: 'a' });" }),
  );
  await server.listTools();
  expect((await server.close()).run.input.match(/tools\/list/g)).toHaveLength(2);
});

test('a bad tool is dropped alone, and cannot be called', async () => {
  const server = await connectFirst(serverWith({ tools: [...DROPPED_TOOLS, ...KEPT_TOOLS, ...UNSEEN_TOOLS] }));
  const { tools, dropped } = await server.listTools();
  expect([tools, dropped].map(namesOf)).toEqual([KEPT_TOOLS, DROPPED_TOOLS].map(namesOf));
  expect(tools[1].description).toHaveLength(4109);
  expect([await server.callTool('bare', {}), await server.callTool('plainn', {})]).toEqual([
    { isError: true, text: 'Claude Code drops the tool "bare": it has no inputSchema' },
    { isError: true, text: 'the server has no tool "plainn"; did you mean "plain"?' },
  ]);
});

test('a result is what the model would read', async () => {
  const server = await connectFirst(serverWith());
  for (const [result, read] of TOOL_RESULTS) expect(await server.callTool('add', { result })).toEqual(read);
});

test('a tool that a call adds can be called', async () => {
  const code = `if (method === 'tools/call') tools.push({ ...tools[0], name: 'more' }), send({ method: 'notifications/tools/list_changed' });`;
  const server = await connectFirst(serverWith({ code }));
  await server.callTool('add', { result: { content: [] } });
  expect(await server.callTool('more', { result: { content: [] } })).toEqual({ isError: false, text: '' });
});

test('a server that dies in a call gives an error, and its last words', async () => {
  const server = await connectFirst(serverWith({ code: "if (method === 'tools/call') throw new Error('no table');" }));
  expect(await server.callTool('add', {})).toMatchObject({ isError: true });
  expect((await server.close()).run).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('no table') });
});
