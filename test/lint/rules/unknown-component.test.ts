import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { agentWith, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'an agent to delegate to',
    { ...agentWith(), ...skillBody('Set subagent_type: "demo::reviewer".') },
    ['skills/ship/SKILL.md:4:21 warning unknown-component: "demo::reviewer" names no agent of that plugin'],
  ],
  [
    'a slash command',
    skillBody('Then run /demo:shp.'),
    ['skills/ship/SKILL.md:4:11 warning unknown-component: "demo:shp" names no skill, command or agent of that plugin'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['names that are there', { ...agentWith(), ...skillBody('Run /demo:ship, then ask the `demo:reviewer` agent.') }],
  [
    'a workflow',
    { ...skillBody('Run /demo:audit.'), 'workflows/a.js': "export const meta = {\n  name: 'audit',\n};\n" },
    { ...skillBody('Run /demo:audit.'), 'workflows/a.js': 'export const meta={name:"audit"};' },
  ],
  ['a comment', skillBody('<!-- /demo:old -->')],
  ['another plugin, a pattern and an npm script', skillBody('Run /other:go, /demo:<name> and `npm run demo:build`.')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each(['Do NOT use `Task(subagent_type="demo:ship")`.', 'Run /demo:ship-NAME.'])('%j is one INFO', async (body) => {
  const { findings } = await lintPlugin(skillBody(body));
  expect(findings).toMatchObject([{ rule: 'unknown-component', severity: 'info' }]);
});

test('a name may hold a plus', async () => {
  expect(await findingsOf({ ...skillBody('Run `/demo:tag+push`.'), 'commands/tag+push.md': 'Go.' })).toEqual([]);
});

test('clean: a closing tag', async () => {
  expect(await findingsOf({ [SKILL]: described('', 'Write `<demo:note>text</demo:note>`.') })).toEqual([]);
});

test('a name that holds the prefix is called as it is', async () => {
  const calling = (name) => severitiesOf({ [SKILL]: described('name: demo:ship:it', `Run /${name}.`) });
  expect(await calling('demo:ship:it')).toEqual(['info invalid-component-name']);
  expect(await calling('demo:demo:ship:it')).toContain('warning unknown-component');
});

test.each([
  ['Then run `/demo:publish`.', 'warning'],
  ['Then run `/demo:publish` (if it exists).', 'info'],
  ['Ask the `demo:publish` agent.', 'warning'],
])('a call that may be left out: %j is %s', async (text, severity) => {
  const files = { [SKILL]: described('', text) };
  expect(await severitiesOf(files)).toEqual([`${severity} unknown-component`]);
});

test('a command that the text says is not there is INFO', async () => {
  const files = { [SKILL]: described('', 'There is no shipped `/demo:debug` or `/demo:help`.') };
  expect(await severitiesOf(files)).toEqual(['info unknown-component', 'info unknown-component']);
});
