import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test('slips in a skill', async () => {
  const files = {
    [SKILL]: described(
      'disable_model_invocation: true\nuser-invokable: false\nallowedTools: Read\nwhen-to-use: Often.',
    ),
  };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 warning unknown-field: "disable_model_invocation" is not a field of skills, so it is ignored',
    'skills/ship/SKILL.md:4:1 warning unknown-field: "user-invokable" is not a field of skills, so it is ignored',
    'skills/ship/SKILL.md:5:1 warning unknown-field: "allowedTools" is not a field of skills, so it is ignored',
    'skills/ship/SKILL.md:6:1 warning unknown-field: "when-to-use" is not a field of skills, so it is ignored',
  ]);
});

test("an agent's fields in a skill", async () => {
  const files = { [SKILL]: described('tools: Read\nmaxTurns: 3') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 warning unknown-field: "tools" is not a field of skills, so it is ignored',
    'skills/ship/SKILL.md:4:1 warning unknown-field: "maxTurns" is not a field of skills, so it is ignored',
  ]);
});

test("a skill's fields in an agent", async () => {
  const files = { 'agents/a.md': described('allowed-tools: Read\ndisallowed-tools: Write\ncontext: fork') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:1 warning unknown-field: "allowed-tools" is not a field of agents, so it is ignored and the agent gets every tool',
    'agents/a.md:4:1 warning unknown-field: "disallowed-tools" is not a field of agents, so it is ignored',
    'agents/a.md:5:1 info unknown-field: "context" is not a field of agents, so it is ignored',
  ]);
});

test('an output style', async () => {
  const files = { 'output-styles/a.md': described('keep_coding_instructions: true') };
  expect(await findingsOf(files)).toEqual([
    'output-styles/a.md:3:1 warning unknown-field: "keep_coding_instructions" is not a field of output styles, so it is ignored',
  ]);
});

test("another editor's field in a project's rule", async () => {
  const files = inProject({ 'rules/ts.md': described('globs: src/**') });
  expect(await findingsOf(files)).toEqual([
    '.claude/rules/ts.md:3:1 warning unknown-field: "globs" is not a field of rules, so it is ignored',
  ]);
});

test('a key that resembles no field', async () => {
  const files = { [SKILL]: described('constructor: x') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 info unknown-field: "constructor" is not a field of skills, so it is ignored',
  ]);
});

test("clean: notes, and a plugin's own rule files", async () => {
  const files = { [SKILL]: described('version: 1.0.0\ntags: [release]'), 'rules/ts.md': described('globs: src/**') };
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['user_invocable: true', 'info'],
  ['user_invocable: false', 'warning'],
  ['color: red', 'info'],
])('%s is %s', async (field, severity) => {
  expect(await severitiesOf({ [SKILL]: described(field) })).toEqual([`${severity} unknown-field`]);
});

test.each([
  ['context: fork', 'info'],
  ['disable-model-invocation: true', 'warning'],
])('%s in an agent is %s', async (field, severity) => {
  expect(await severitiesOf({ 'agents/a.md': described(field) })).toEqual([`${severity} unknown-field`]);
});

test.each([
  ['tools: []', 'info'],
  ['tools: Read\nallowed-tools: Read', 'info'],
  ['tools: Read', 'warning'],
])('what is lost with %j: %s', async (text, severity) => {
  const files = { [SKILL]: described(text) };
  expect(await severitiesOf(files)).toEqual([`${severity} unknown-field`]);
});

test('a misspelt field that is empty loses nothing', async () => {
  expect(await severitiesOf({ [SKILL]: described('allowedTools: ""') })).toEqual(['info unknown-field']);
});
