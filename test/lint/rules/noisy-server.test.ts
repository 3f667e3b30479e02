import { expect, test } from 'vitest';
import { probed, serverRunning } from '../../support/probe.ts';

test('a log in JSON is noise too', async () => {
  expect(await probed(serverRunning('console.log(JSON.stringify({ level: 30 }));'))).toEqual([
    '.mcp.json:3:16 warning noisy-server: the server writes "{"level":30}" to standard output',
  ]);
});

test('an empty line is none', async () => {
  expect(await probed(serverRunning('console.log();'))).toEqual([]);
});
