import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test("in a plugin's agent", async () => {
  const files = {
    'agents/a.md': described(
      'permissionMode: plan\nmcpServers: [{ tracker: { command: serve } }]\nhooks: {}\ninitialPrompt: Go.',
    ),
  };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:1 warning ignored-field: "permissionMode" is ignored in a plugin\'s agent',
    'agents/a.md:4:1 warning ignored-field: "mcpServers" is ignored in a plugin\'s agent',
    'agents/a.md:5:1 warning ignored-field: "hooks" is ignored in a plugin\'s agent',
    'agents/a.md:6:1 warning ignored-field: "initialPrompt" is ignored in a plugin\'s agent',
  ]);
});

test('an agent for a skill that does not fork', async () => {
  const files = { [SKILL]: described('agent: Explore') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 warning ignored-field: "agent" is ignored without "context: fork"',
  ]);
});

test("clean: a project's agent, and a fork with no agent", async () => {
  const files = inProject({
    'agents/a.md': described('name: a\npermissionMode: plan'),
    [SKILL]: described('context: fork'),
  });
  expect(await findingsOf(files)).toEqual([]);
});

test('the default mode loses nothing', async () => {
  expect(await severitiesOf({ 'agents/a.md': described('permissionMode: default') })).toEqual(['info ignored-field']);
});

test.each([
  ['mcpServers: [tracker]', 'info'],
  ['mcpServers: [{ tracker: { command: serve } }]', 'warning'],
])('what is lost with %j: %s', async (text, severity) => {
  const files = { 'agents/a.md': described(text) };
  expect(await severitiesOf(files)).toEqual([`${severity} ignored-field`]);
});

test.each([
  ['agent: general-purpose', 'info'],
  ['agent: Explore', 'warning'],
])('without a fork, %j is %s', async (text, severity) => {
  const files = { [SKILL]: described(text) };
  expect(await severitiesOf(files)).toEqual([`${severity} ignored-field`]);
});
