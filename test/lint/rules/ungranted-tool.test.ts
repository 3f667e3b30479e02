import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

const agent = (tools, body) =>
  findingsOf({ 'agents/a.md': `---\ndescription: Reviews a change.\n${tools}\n---\n${body}\n` });

test('names each use of a missing tool', async () => {
  expect(
    await agent('tools: Read', 'Use the `Skill` tool.\nLoad it via the Skill tool, then call the Bash tool.'),
  ).toEqual([
    'agents/a.md:5:10 warning ungranted-tool: the agent is told to use Skill, which its "tools" leaves out',
    'agents/a.md:6:17 warning ungranted-tool: the agent is told to use Skill, which its "tools" leaves out',
    'agents/a.md:6:43 warning ungranted-tool: the agent is told to use Bash, which its "tools" leaves out',
  ]);
});

test('is in doubt about a ban', async () => {
  expect(await agent('tools: Read', 'Never use the Write tool.')).toEqual([
    'agents/a.md:5:15 info ungranted-tool: the agent is told to use Write, which its "tools" leaves out',
  ]);
});

test.each([
  ['tools: Read', 'Started via the Task tool.'],
  ['tools: Bash(git *)', 'Use the Bash tool.'],
  ['color: red', 'Use the Write tool.'],
  ['tools: Read', 'Look for misuse of the Write tool.'],
])('allows %j with %j', async (tools, body) => {
  expect(await agent(tools, body)).toEqual([]);
});

test.each(['Invoke the `tdd` skill first.', 'Invoke `Skill(tdd)` first.', 'Invoke skill with this prompt.'])(
  'finds a skill that cannot be started: %s',
  async (body) => {
    expect(await agent('tools: Read', body)).toEqual([expect.stringMatching(/warning ungranted-tool: .* use Skill,/)]);
    expect(await agent('tools: Read, Skill', body)).toEqual([]);
    expect(await agent('tools: Read\nskills: [other:tdd]', body)).toEqual([]);
  },
);

test('is in doubt about a block of code', async () => {
  expect(await agent('tools: Read', '```\nUse the Write tool.\n```')).toEqual([
    expect.stringContaining('info ungranted-tool'),
  ]);
});
