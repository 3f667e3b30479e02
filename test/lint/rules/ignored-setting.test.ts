import { expect, test } from 'vitest';
import { agentWith } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'permissions and hooks',
    { 'settings.json': { permissions: {}, hooks: {} } },
    [
      'settings.json:2:3 warning ignored-setting: Claude Code ignores "permissions" in a plugin\'s settings',
      'settings.json:3:3 warning ignored-setting: Claude Code ignores "hooks" in a plugin\'s settings',
    ],
  ],
  [
    'an agent that is not there',
    { ...agentWith(), 'settings.json': { agent: 'reviwer' } },
    ['settings.json:2:12 warning ignored-setting: the plugin has no agent "reviwer"'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['a scoped agent', { ...agentWith(), 'settings.json': { $schema: 'x', agent: 'demo:reviewer' } }],
  ['the settings of a project', { '.claude/settings.json': { permissions: {} } }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each(['Explore', 'claude-code-guide', 'statusline-setup', 'other:reviewer'])('the agent %s', async (agent) => {
  expect(await findingsOf({ ...agentWith(), 'settings.json': { agent } })).toEqual([]);
});

test.each([
  [{ colours: true }, 'info'],
  [{ agents: ['a'] }, 'info'],
  [{ agents: 'a' }, 'warning'],
])('%j is %s', async (settings, severity) => {
  expect(await severitiesOf({ 'settings.json': settings })).toEqual([`${severity} ignored-setting`]);
});
