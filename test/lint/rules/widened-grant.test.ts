import { expect, test } from 'vitest';
import { agentWith, skillWith } from '../../../eval/lint/examples.ts';
import { demo, releaseOf } from '../../support/release.ts';

const messages = async (before, after) =>
  (await releaseOf({ ...demo(), ...before }, { ...demo(), ...after })).findings.map(({ message }) => message);

test.each([
  ['allowed-tools: Read', 'allowed-tools: Read, Write', '"Write"'],
  ['allowed-tools: Bash(git log:*)', 'allowed-tools: Bash(git *)', '"Bash(git *)"'],
  ['allowed-tools: Bash(git *)', 'allowed-tools: Bash(github *)', '"Bash(github *)"'],
  ['disallowed-tools: Edit', 'effort: low', '"Edit"'],
])('a skill from %s to %s', async (before, after, tools) => {
  expect(await messages(skillWith(before), skillWith(after))).toEqual([`the skill "ship" may now use ${tools}`]);
});

test('an agent that loses its list has every tool', async () => {
  expect(await messages(agentWith('tools: Read'), agentWith())).toEqual([
    'the agent "reviewer" may now use every tool',
  ]);
});

test.each([
  [skillWith('allowed-tools: Bash Read'), skillWith('allowed-tools: [Read, Bash(git *)]')],
  [skillWith('allowed-tools: Bash(git:*)'), skillWith('allowed-tools: Bash(git *), Bash(git log)')],
  [skillWith('allowed-tools: mcp__notes'), skillWith('allowed-tools: mcp__notes__read')],
  [agentWith(), agentWith('tools: Read, Bash')],
  [agentWith('disallowedTools: Write'), agentWith('tools: Read')],
])('the same or a narrower grant is clean (%#)', async (before, after) => {
  expect(await messages(before, after)).toEqual([]);
});
