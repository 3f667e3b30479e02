import { expect, test } from 'vitest';
import { unknownTool } from '../../../eval/lint/rules/front-matter/unknown-tool.ts';
import { described, fixed, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test('a slip, and a name like none', async () => {
  const files = { [SKILL]: described('allowed-tools: Read, Wirte git') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:22 warning unknown-tool: "Wirte" in allowed-tools is not a known tool',
    'skills/ship/SKILL.md:3:28 warning unknown-tool: "git" in allowed-tools is not a known tool',
  ]);
});

test('letter case, in a list', async () => {
  const files = { 'agents/a.md': described('tools:\n  - Bash(read *)\n  - read') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:5:5 warning unknown-tool: "read" in tools is not a known tool',
  ]);
});

test('a denied tool', async () => {
  const files = { 'agents/a.md': described('disallowedTools: Edt') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:18 warning unknown-tool: "Edt" in disallowedTools is not a known tool',
  ]);
});

test('retired tools, with and without their successors', async () => {
  const files = { 'agents/a.md': described('tools: MultiEdit, LS, Glob') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:8 warning unknown-tool: "MultiEdit" in tools is no longer a tool',
    'agents/a.md:3:19 info unknown-tool: "LS" in tools is no longer a tool',
  ]);
});

test('broken patterns', async () => {
  const files = { [SKILL]: described('allowed-tools: Bash (git *), Bash(npm test') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:21 warning unknown-tool: the pattern "(git *)" in allowed-tools belongs to no tool',
    'skills/ship/SKILL.md:3:30 warning unknown-tool: "Bash(npm test" in allowed-tools has no closing bracket',
  ]);
});

test('other separators, a star and a misspelt MCP prefix', async () => {
  const files = { [SKILL]: described('allowed-tools: Read;Grep * mcp_github_search') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:16 warning unknown-tool: "Read;Grep" in allowed-tools is not a known tool',
    'skills/ship/SKILL.md:3:26 warning unknown-tool: "*" in allowed-tools is not a known tool',
    'skills/ship/SKILL.md:3:28 warning unknown-tool: "mcp_github_search" in allowed-tools is not a known tool',
  ]);
});

test('clean: patterns, aliases and MCP tools', async () => {
  const files = { [SKILL]: described('allowed-tools: Bash(git add:*, git log *) Task Agent(a, b),mcp__github__*,LSP') };
  expect(await findingsOf(files)).toEqual([]);
});

test('fixes the letter case of the name alone, wherever it stands', () => {
  expect(fixed(unknownTool, described('allowed-tools: ["bash(bash *)", Grep, "read, read"]'))).toBe(
    described('allowed-tools: ["Bash(bash *)", Grep, "Read, Read"]'),
  );
});

test('does not fix a slip', () => {
  expect(fixed(unknownTool, described('allowed-tools: Wirte'))).toBe(described('allowed-tools: Wirte'));
});

test.each([
  ['List', 'use "Glob" to list files'],
  ['Fetch', 'did you mean "WebFetch"?'],
])('the help for %s', async (name, help) => {
  expect((await lintPlugin({ [SKILL]: described(`allowed-tools: ${name}`) })).findings).toMatchObject([{ help }]);
});

test.each([
  ['allowed-tools', SKILL, 'info'],
  ['tools', 'agents/a.md', 'warning'],
])('a retired name in %s of %s is %s', async (field, path, severity) => {
  expect(await severitiesOf({ [path]: described(`${field}: SlashCommand`) })).toEqual([`${severity} unknown-tool`]);
});

test.each([
  ['allowed-tools: TeamCreate', 'info'],
  ['allowed-tools: run_office_js', 'info'],
  ['allowed-tools: WebFetsh', 'warning'],
  ['allowed-tools: git', 'warning'],
])('a tool of another host or version: %j is %s', async (text, severity) => {
  const files = { [SKILL]: described(text) };
  expect(await severitiesOf(files)).toEqual([`${severity} unknown-tool`]);
});
