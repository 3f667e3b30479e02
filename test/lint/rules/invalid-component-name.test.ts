import { expect, test } from 'vitest';
import { another, described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test('capitals and a space in a skill', async () => {
  const files = { [SKILL]: described('name: Ship It') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:7 info invalid-component-name: the name "Ship It" is not in lower-case kebab case',
  ]);
});

test('a doubled hyphen', async () => {
  const files = { [SKILL]: described('name: ship--it') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:7 info invalid-component-name: the name "ship--it" is not in lower-case kebab case',
  ]);
});

test("a folder's name, when there is no field", async () => {
  const files = { 'skills/Ship_It/SKILL.md': described('') };
  expect(await findingsOf(files)).toEqual([
    'skills/Ship_It/SKILL.md:1:1 warning invalid-component-name: the folder\'s name "Ship_It" is not in lower-case kebab case',
  ]);
});

test('an agent with a space, and one with capitals', async () => {
  const files = { 'agents/a.md': described('name: Code Reviewer'), 'agents/b.md': another('name: Reviewer') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:7 info invalid-component-name: the name "Code Reviewer" is not in lower-case kebab case',
    'agents/b.md:3:7 info invalid-component-name: the name "Reviewer" is not in lower-case kebab case',
  ]);
});

test('project agents that do not load', async () => {
  const files = inProject({ 'agents/a.md': described(''), 'agents/b.md': another('name: team:b') });
  expect(await findingsOf(files)).toEqual([
    '.claude/agents/a.md:1:1 critical invalid-component-name: the agent has no name, so it is not loaded',
    '.claude/agents/b.md:3:7 critical invalid-component-name: the name "team:b" holds a colon, so the agent is not loaded',
  ]);
});

test('clean: letters of any script, and an output style', async () => {
  const files = {
    'skills/café-2/SKILL.md': described('name: café-2'),
    'skills/发布/SKILL.md': another(''),
    'output-styles/a.md': described('name: Very Terse'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('a title as the name of a command, which its file names', async () => {
  expect(await findingsOf({ 'commands/apply.md': described('name: Apply It') })).toEqual([
    'commands/apply.md:3:7 info invalid-component-name: the name "Apply It" is not in lower-case kebab case',
  ]);
});

test('in a bare folder of skills it is a WARNING', async () => {
  const files = { '.claude-plugin/plugin.json': undefined, 'ship/SKILL.md': described('name: Ship It') };
  expect(await severitiesOf(files)).toEqual(['warning invalid-component-name']);
});
