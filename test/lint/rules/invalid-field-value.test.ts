import { expect, test } from 'vitest';
import { described, inProject, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test("of what the host's validator calls an error, only a lost description is CRITICAL", async () => {
  const files = { [SKILL]: markdown('name: 12\ndescription: [Ships]\nallowed-tools: [Read, 1]\nshell: zsh') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:7 warning invalid-field-value: name must be a string, but is 12',
    'skills/ship/SKILL.md:3:14 critical invalid-field-value: description must be a string, but is ["Ships"]',
    'skills/ship/SKILL.md:4:23 warning invalid-field-value: allowed-tools must be a string or a list of strings, but holds 1',
    'skills/ship/SKILL.md:5:8 warning invalid-field-value: shell must be "bash" or "powershell", but is "zsh"',
  ]);
});

test("a skill's other fields", async () => {
  const files = {
    [SKILL]: described(
      'disable-model-invocation: ture\ncontext: Fork\neffort: extreme\nmodel: 4\nmetadata: x\narguments: {a: b}\nuser-invocable:',
    ),
  };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:27 warning invalid-field-value: disable-model-invocation must be true or false, but is "ture"',
    'skills/ship/SKILL.md:4:10 warning invalid-field-value: context must be "fork", but is "Fork"',
    'skills/ship/SKILL.md:5:9 warning invalid-field-value: effort must be "low", "medium", "high", "xhigh" or "max", but is "extreme"',
    'skills/ship/SKILL.md:6:8 warning invalid-field-value: model must be a string, but is 4',
    'skills/ship/SKILL.md:7:11 warning invalid-field-value: metadata must be a map of keys to values, but is "x"',
    'skills/ship/SKILL.md:8:12 info invalid-field-value: arguments must be a string or a list of strings, but is {"a":"b"}',
    'skills/ship/SKILL.md:9:16 warning invalid-field-value: user-invocable must be true or false, but is null',
  ]);
});

test("an agent's fields", async () => {
  const files = {
    'agents/a.md': described('maxTurns: 0\nmemory: global\ncolor: Red\nisolation: true\ntools: {Read: true}'),
  };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:11 warning invalid-field-value: maxTurns must be a whole number above 0, but is 0',
    'agents/a.md:4:9 warning invalid-field-value: memory must be "user", "project" or "local", but is "global"',
    'agents/a.md:5:8 info invalid-field-value: color must be "red", "blue", "green", "yellow", "purple", "orange", "pink" or "cyan", but is "Red"',
    'agents/a.md:6:12 warning invalid-field-value: isolation must be "worktree", but is true',
    'agents/a.md:7:8 warning invalid-field-value: tools must be a string or a list of strings, but is {"Read":true}',
  ]);
});

test('allowed-tools in an agent', async () => {
  const files = { 'agents/a.md': described('tools: Read\nallowed-tools: 1') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:4:1 info unknown-field: "allowed-tools" is not a field of agents, so it is ignored',
    'agents/a.md:4:16 warning invalid-field-value: allowed-tools must be a string or a list of strings, but is 1',
  ]);
});

test('an output style and a rule', async () => {
  const files = inProject({
    'output-styles/a.md': described('keep-coding-instructions: always'),
    'rules/a.md': markdown('paths: 1'),
  });
  expect(await findingsOf(files)).toEqual([
    '.claude/output-styles/a.md:3:27 warning invalid-field-value: keep-coding-instructions must be true or false, but is "always"',
    '.claude/rules/a.md:2:8 warning invalid-field-value: paths must be a string or a list of strings, but is 1',
  ]);
});

test('clean: every form that the host understands', async () => {
  const files = {
    [SKILL]: markdown(
      'description: 2024\nuser-invocable: "Yes"\nbackground: off\neffort: High\nshell: Bash\ncontext: inline\nlicense:\nargument-hint: [file]',
    ),
    'agents/a.md': described('maxTurns: "5"\neffort: 50\ntools: []'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['Tag it.', 'info'],
  ['Tag it as $version.', 'warning'],
])('a list of described arguments, with the body %j, is %s', async (body, severity) => {
  const files = { [SKILL]: described('arguments:\n  - name: version\n    required: true', body) };
  expect(await severitiesOf(files)).toEqual([`${severity} invalid-field-value`]);
});

test.each([
  ['none', 'info'],
  ['true', 'warning'],
])('a memory of %s is %s', async (value, severity) => {
  expect(await severitiesOf({ 'agents/a.md': described(`memory: ${value}`) })).toEqual([
    `${severity} invalid-field-value`,
  ]);
});

test.each([
  ['compatibility', 'info'],
  ['model', 'warning'],
])('a map for %s is %s', async (key, severity) => {
  expect(await severitiesOf({ [SKILL]: described(`${key}:\n  linux: true`) })).toEqual([
    `${severity} invalid-field-value`,
  ]);
});

test('arguments with no names are lost', async () => {
  expect(await severitiesOf({ [SKILL]: described('arguments: 2') })).toEqual(['warning invalid-field-value']);
});
