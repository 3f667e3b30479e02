import { expect, test } from 'vitest';
import { inProject, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test('a skill', async () => {
  const files = { [SKILL]: markdown('name: ship') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 warning missing-description: the skill has no description, so the model is not told of it',
  ]);
});

test('a skill with no front matter', async () => {
  const files = { [SKILL]: '# Ship\n' };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 warning missing-description: the skill has no description, so the model is not told of it',
  ]);
});

test('a blank description', async () => {
  const files = { [SKILL]: markdown('description: "  "'), 'commands/go.md': markdown('description:') };
  expect(await findingsOf(files)).toEqual([
    'commands/go.md:2:1 info missing-description: the description is empty',
    'skills/ship/SKILL.md:2:1 warning missing-description: the skill has no description, so the model is not told of it',
  ]);
});

test("a plugin's agent", async () => {
  const files = { 'agents/a.md': 'Review.\n' };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:1:1 warning missing-description: the agent has no description, so the model cannot tell when to use it',
  ]);
});

test("a project's skill and agent", async () => {
  const files = inProject({ [SKILL]: '# Ship\n', 'agents/a.md': markdown('name: a') });
  expect(await findingsOf(files)).toEqual([
    '.claude/agents/a.md:1:1 critical missing-description: the agent has no description, so it is not loaded',
    '.claude/skills/ship/SKILL.md:1:1 warning missing-description: the skill has no description, so its first line stands in',
  ]);
});

test('clean: a command, and an agent that has when_to_use', async () => {
  const files = { 'commands/go.md': 'Go.\n', 'agents/a.md': markdown('when_to_use: After a change.') };
  expect(await findingsOf(files)).toEqual([]);
});

test("clean: notes among a project's agents", async () => {
  const files = inProject({ 'agents/README.md': '# Our agents\n' });
  expect(await findingsOf(files)).toEqual([]);
});

test('a misspelt key gets one finding', async () => {
  expect(await findingsOf({ 'skills/ship/SKILL.md': '---\nDescription: Ships.\n---\n' })).toEqual([
    'skills/ship/SKILL.md:2:1 warning unknown-field: "Description" is not a field of skills, so it is ignored',
  ]);
});

test('clean: an empty description on a command that has a skill of its name', async () => {
  const files = { 'commands/ship.md': '---\ndescription: ""\n---\nGo.', [SKILL]: '---\ndescription: Ships.\n---\nGo.' };
  expect((await findingsOf(files)).filter((line) => line.includes('missing-description'))).toEqual([]);
});

test.each([
  ['Start an agent with agents/grader.md.', 'info'],
  ['Be a fair grader.', 'warning'],
])('an agent beside the text %j is %s', async (body, severity) => {
  const files = { 'agents/grader.md': '# Grader\n', 'commands/go.md': `${body}\n` };
  expect(await severitiesOf(files)).toEqual([`${severity} missing-description`]);
});

test("a README among a plugin's agents is INFO", async () => {
  expect(await severitiesOf({ 'agents/README.md': '# Agents\n' })).toEqual(['info missing-description']);
});

test('a skill that only users start is INFO', async () => {
  expect(await severitiesOf({ [SKILL]: markdown('disable-model-invocation: true', 'Go.') })).toEqual([
    'info missing-description',
  ]);
});

test.each([
  [
    'a misspelt key that stops the agent',
    inProject({ 'agents/a.md': markdown('name: a\nDescription: Reviews.') }),
    'critical',
  ],
  ["a project's page with no front matter", inProject({ 'agents/a.md': '# Reviewer\n' }), 'warning'],
  ['front matter that is cut short, and had none', { [SKILL]: markdown('name: ship\nlicense: a --- b') }, 'warning'],
])('%s', async (_, files, severity) => {
  expect((await lintPlugin(files, { rules: ['missing-description'] })).findings).toMatchObject([{ severity }]);
});
