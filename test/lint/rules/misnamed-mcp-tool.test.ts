import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

const SERVER = { '.mcp.json': { tracker: { type: 'http', url: 'https://tracker.example.com/mcp' } } };

test("the server's name alone", async () => {
  const files = { ...SERVER, 'agents/a.md': described('tools: Read, mcp__tracker__close') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:14 warning misnamed-mcp-tool: "mcp__tracker__close" lacks the prefix that the host gives this plugin\'s server',
  ]);
});

test("a prefix without the plugin's name", async () => {
  const files = { ...SERVER, [SKILL]: described('allowed-tools: mcp__plugin_tracker__*') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:16 warning misnamed-mcp-tool: "mcp__plugin_tracker__*" lacks the prefix that the host gives this plugin\'s server',
  ]);
});

test('a server that the plugin lacks', async () => {
  const files = { ...SERVER, [SKILL]: described('allowed-tools: mcp__plugin_demo_traker__close') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:16 warning misnamed-mcp-tool: "mcp__plugin_demo_traker__close" names no server of this plugin',
  ]);
});

test('clean: both names, and another server', async () => {
  const files = {
    ...SERVER,
    [SKILL]: described('allowed-tools: mcp__tracker__close mcp__plugin_demo_tracker__close mcp__github__search'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test("clean: a project's server", async () => {
  const files = { ...inProject({ [SKILL]: described('allowed-tools: mcp__tracker__close') }), ...SERVER };
  expect(await findingsOf(files)).toEqual([]);
});
