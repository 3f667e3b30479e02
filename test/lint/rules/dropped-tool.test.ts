import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { linesOf } from '../../support/lint.ts';
import { probePlugin } from '../../support/probe.ts';
import { serverWith } from '../../support/servers.ts';

test('a dropped tool is not offered, and is one finding though a skill names it', async () => {
  const tools = [{ name: 'add', inputSchema: { type: 'object' } }, { name: 'list' }];
  const report = await probePlugin({ ...serverWith({ tools }), ...skillBody('Call `mcp__plugin_demo_notes__list`.') });
  expect([linesOf(report), report.plugins[0].servers[0].tools]).toEqual([
    [
      '.mcp.json:3:16 critical dropped-tool: Claude Code drops the tool "list" of the server "notes": it has no inputSchema',
    ],
    ['add'],
  ]);
});
