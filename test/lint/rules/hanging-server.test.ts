import { expect, test } from 'vitest';
import { configured, probed, serverRunning } from '../../support/probe.ts';

test('a server that never answers is ended', async () => {
  expect(
    await probed({ '.mcp.json': { notes: { command: 'sleep', args: ['100'] } }, ...configured({ wait_seconds: 0.2 }) }),
  ).toEqual(['.mcp.json:3:16 warning hanging-server: the server has not listed its tools after 0.2 s']);
});

test('one that stays after it has answered is sound', async () => {
  expect(await probed(serverRunning('setInterval(() => {}, 1000);'))).toEqual([]);
});
