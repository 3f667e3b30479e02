import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

const SERVER = { '.mcp.json': { tracker: { type: 'http', url: 'https://tracker.example.com/mcp' } } };

test("the server's name alone", async () => {
  const files = { ...SERVER, 'agents/a.md': described('tools: Read, mcp__tracker__close') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:14 warning misnamed-mcp-tool: "mcp__tracker__close" lacks the prefix that Claude Code gives this plugin\'s server',
  ]);
});

test("a prefix without the plugin's name", async () => {
  const files = { ...SERVER, [SKILL]: described('allowed-tools: mcp__plugin_tracker__*') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:16 warning misnamed-mcp-tool: "mcp__plugin_tracker__*" lacks the prefix that Claude Code gives this plugin\'s server',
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

test('each use in a body is judged by itself', async () => {
  const body = 'Never call mcp__tracker__drop.\nCall `mcp__tracker__close`.';
  expect(await findingsOf({ ...SERVER, [SKILL]: described('', body) })).toEqual([
    `skills/ship/SKILL.md:4:12 info misnamed-mcp-tool: "mcp__tracker__drop" lacks the prefix that Claude Code gives this plugin's server`,
    'skills/ship/SKILL.md:5:7 warning misnamed-mcp-tool: "mcp__tracker__close" lacks the prefix that Claude Code gives this plugin\'s server',
  ]);
});

test.each([
  ['Call mcp__demo_tracker__close.', ['warning']],
  ['Call mcp__plugin_demo_traker__close.', ['warning']],
  ['After a manual install, call mcp__tracker__close.', ['info']],
  ['Call mcp__plugin_demo_tracker__close or mcp__tracker__close.', []],
  ['Call mcp__github__search. <!-- mcp__tracker__close -->', []],
])('the body %j gives %j', async (body, severities) => {
  const { findings } = await lintPlugin({ ...SERVER, [SKILL]: described('', body) });
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});

test.each([
  ['The `mcp__tracker__*` tools help.', 'info'],
  ['Call `mcp__tracker__close`.', 'warning'],
])('a whole server, or one tool: %j is %s', async (text, severity) => {
  const files = {
    [SKILL]: described('', text),
    '.mcp.json': { tracker: { type: 'http', url: 'https://example.com/mcp' } },
  };
  expect(await severitiesOf(files)).toEqual([`${severity} misnamed-mcp-tool`]);
});

test.each([
  ['a pattern for every server', { [SKILL]: described('allowed-tools: mcp__plugin_demo_*') }],
  ['a rule, which Claude Code does not load from a plugin', { 'rules/a.md': 'Call mcp__tracker__close.\n' }],
])('leaves alone %s', async (_, files) => {
  expect((await lintPlugin({ ...SERVER, ...files }, { rules: ['misnamed-mcp-tool'] })).findings).toEqual([]);
});
