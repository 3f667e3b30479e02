import { expect, test } from 'vitest';
import { agentWith, skillBody } from '../../../eval/lint/examples.ts';
import { described, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test('a bare name, at each place', async () => {
  const files = { 'agents/a.md': described(''), [SKILL]: described('', 'subagent_type: "a"\nsubagent_type: "a"') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:17 warning unprefixed-agent: Claude Code finds no agent by the name "a"',
    'skills/ship/SKILL.md:5:17 warning unprefixed-agent: Claude Code finds no agent by the name "a"',
  ]);
});

test('clean: a prefixed name, and an agent of Claude Code', async () => {
  const files = {
    'agents/a.md': described(''),
    [SKILL]: described('', 'subagent_type: demo:a\nsubagent_type: Explore'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  [
    'a warning against the call',
    'Never use subagent_type: "reviewer".',
    agentWith(),
    [{ severity: 'info', fixable: false }],
  ],
  [
    'no manifest',
    'subagent_type: "reviewer"',
    { ...agentWith(), '.claude-plugin/plugin.json': undefined },
    [{ fixable: false }],
  ],
  [
    'the name of a built-in agent',
    'subagent_type: "claude"',
    { 'agents/claude.md': '---\ndescription: Plans.\n---\n' },
    [],
  ],
])('%s', async (_, body, files, findings) => {
  expect((await lintPlugin({ ...skillBody(body), ...files })).findings).toMatchObject(findings);
});

test("a subfolder is part of an agent's name", async () => {
  const { findings } = await lintPlugin({
    'agents/review/critic.md': '---\ndescription: Finds faults in a plan.\n---\nFind them.\n',
    'commands/plan.md': '---\ndescription: Plans a change.\n---\nStart subagent_type: "critic".\n',
  });
  expect(findings).toMatchObject([{ rule: 'unprefixed-agent', help: expect.stringContaining('"demo:review:critic"') }]);
});

test.each([
  ['agents/reviewer.md', 'info'],
  ['agents/lead.md', 'warning'],
])('a call in %s is %s', async (text, severity) => {
  const files = {
    'agents/reviewer.md': markdown('description: Reviews code.'),
    [text]: described('', 'Use subagent_type: "reviewer".'),
  };
  expect(await severitiesOf(files)).toEqual([`${severity} unprefixed-agent`]);
});

test("a plugin's rule only shows the call", async () => {
  const files = { ...agentWith(), 'rules/a.md': 'subagent_type: reviewer\n' };
  expect((await lintPlugin(files, { rules: ['unprefixed-agent'] })).findings).toMatchObject([{ severity: 'info' }]);
});
