import { expect, test } from 'vitest';
import { agentWith, skillBody, skillWith } from '../../../eval/lint/examples.ts';
import { hook, probed, probePlugin, serverRunning } from '../../support/probe.ts';

const TOOL = 'mcp__plugin_demo_notes__';

test('looks in agents and matchers', async () => {
  const files = { ...agentWith(`tools: ${TOOL}list`), ...hook('true', 'PreToolUse', `${TOOL}add|${TOOL}ad`) };
  expect(await probed({ ...serverRunning(), ...files })).toEqual([
    expect.stringContaining('unloaded-component'),
    'agents/reviewer.md:4:8 warning unoffered-tool: the server "notes" has no tool "list"',
    expect.stringMatching(/^hooks\/hooks.json:5:\d+ warning unoffered-tool: the server "notes" has no tool "ad"$/),
  ]);
});

test('a pattern needs only one tool that fits', async () => {
  const files = {
    ...skillBody(`Use **${TOOL}add**, ${TOOL}a* or ${TOOL}<name>.`),
    ...hook('true', 'PreToolUse', `${TOOL}a.*`),
  };
  expect(await probed({ ...serverRunning(), ...files })).toEqual([]);
});

test('follows the pages of a list', async () => {
  const files = serverRunning();
  files['answer.mjs'] = files['answer.mjs'].replace(
    '...about, tools',
    "...about, ...(params?.cursor ? { tools } : { tools: [], nextCursor: 'two' })",
  );
  expect(await probed({ ...files, ...skillBody(`Call ${TOOL}add.`) })).toEqual([]);
});

test("looks at a hook's own call, and once at a skill's matcher", async () => {
  const files = {
    ...hook({ type: 'mcp_tool', server: 'plugin:demo:notes', tool: 'audit' }, 'Stop'),
    ...skillWith(
      `hooks:\n  PreToolUse:\n    - matcher: ${TOOL}drop\n      hooks: [{ type: command, command: "true" }]`,
    ),
  };
  const { findings } = await probePlugin({ ...serverRunning(), ...files });
  expect(findings.map(({ message }) => message)).toEqual(
    ['audit', 'drop'].map((tool) => `the server "notes" has no tool "${tool}"`),
  );
});

test("a name that ends in an underscore is the start of one, and another server's tools are its own", async () => {
  const files = {
    ...serverRunning(),
    ...skillBody(`Use the ${TOOL}add_ tools.`),
    ...hook({ type: 'mcp_tool', server: 'github', tool: 'search' }, 'Stop'),
  };
  files['answer.mjs'] = files['answer.mjs'].replace("name: 'add'", "name: 'add_note'");
  expect((await probePlugin(files)).findings).toEqual([]);
});

test('a server that lacks a program may have more tools than it lists', async () => {
  const files = { ...serverRunning('console.error("sh: 1: helper: not found");'), ...skillBody(`Call ${TOOL}list.`) };
  expect(await probed(files)).toEqual([expect.stringContaining('skipped program')]);
});

test('the help says so when a server has no tools', async () => {
  const files = serverRunning();
  files['answer.mjs'] = files['answer.mjs'].replace('...about, tools', '...about, tools: []');
  const { findings } = await probePlugin({ ...files, ...skillBody(`Call ${TOOL}add.`) });
  expect(findings.map(({ help }) => help)).toEqual(['it offers no tool']);
});
