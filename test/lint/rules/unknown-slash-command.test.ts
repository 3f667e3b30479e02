import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { agentWith, manifestWith, skill } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

const readme = (text) => ({ ...skill(), ...agentWith(), 'commands/git/tag+push.md': PAGE, 'README.md': text });

test('a command that is not there, at each place', async () => {
  expect(await findingsOf(readme('Run `/demo:status`. Run **/demo:status** again.'))).toEqual([
    'README.md:1:6 warning unknown-slash-command: "/demo:status" is not a skill or command of the plugin',
    'README.md:1:27 warning unknown-slash-command: "/demo:status" is not a skill or command of the plugin',
  ]);
});

test.each([
  ['`/demo:shipp`', 'warning', 'did you mean "demo:ship"?'],
  ['/demo:tag+push', 'warning', 'did you mean "demo:git:tag+push"?'],
  ['/demo:reviewer', 'warning', 'it is an agent, which has no slash command'],
  ['/demo-kit:git:tag+push', 'warning', 'the prefix of this plugin\'s commands is "demo:"'],
  ['| `/shipp` | Ships. |', 'warning', 'did you mean "ship"?'],
  ['Unlike /other:ship', 'info', 'the prefix of this plugin\'s commands is "demo:"'],
  ['Type `/deploy`.', 'info', 'add it, or say which plugin supplies it'],
  ['## Roadmap\n\n`/demo:undo`', 'info', 'add it, or correct the name'],
  ['`/demo:undo` was removed.', 'info', 'add it, or correct the name'],
  ['There is no `/demo:undo`.', 'info', 'add it, or correct the name'],
  ['/dem:ship', 'warning', 'the prefix of this plugin\'s commands is "demo:"'],
  ['Run `/shipp`.', 'warning', 'did you mean "ship"?'],
])('%j is a %s', async (text, severity, help) => {
  expect((await lintPlugin(readme(text))).findings).toMatchObject([{ severity, help }]);
});

test.each([
  'Run `/demo:ship`, `/ship` or `/demo:git:tag+push`.',
  'Run `/help`, or /other:go.',
  '`/demo:<name>`, `/demo:*`, `/demo:git:*`, `/demo:undo-*` and `/demo:command-name`',
  'GET `/ships/1`, `/ships.json`, `/health`, a/demo:b and https://example.com/demo:c',
  '<!-- /demo:undo -->',
  'The API serves /shipp to clients.',
])('leaves alone %j', async (text) => {
  expect(await findingsOf(readme(text))).toEqual([]);
});

test('a word more is no slip', async () => {
  const typing = (name) =>
    severitiesOf({
      'skills/review/SKILL.md': described(''),
      'skills/refactor-py/SKILL.md': described('').replace('Ships a release', 'Tidies Python'),
      'README.md': `- \`/${name}\`\n`,
    });
  expect(await typing('refactor')).toEqual([]);
  expect(await typing('reviev')).toEqual(['warning unknown-slash-command']);
});

test.each([
  ['These were removed:\n\n| Command | Use |\n| - | - |\n| `/demo:tag` | git |', 'info'],
  ['## Deprecated commands\n\n`/demo:tag`', 'info'],
  ['We have retired the old\n`/demo:tag` command.', 'info'],
  ['The hooks were removed.\nRun `/demo:tag` now.', 'warning'],
  ['Commands:\n\n| Command | Use |\n| - | - |\n| `/demo:tag` | git |', 'warning'],
])('%j is %s', async (text, severity) => {
  expect(await severitiesOf({ [SKILL]: described(''), 'README.md': `${text}\n` })).toEqual([
    `${severity} unknown-slash-command`,
  ]);
});

test('a command in a subfolder, without the prefix', async () => {
  expect((await lintPlugin(readme('Run `/git:tag+push`.'))).findings).toMatchObject([
    { severity: 'warning', help: 'write "/demo:git:tag+push", since the plugin\'s prefix comes first' },
  ]);
});

test("a skill's name may hold the prefix", async () => {
  const { findings } = await lintPlugin({ [SKILL]: described('name: demo:go'), 'README.md': 'Run `/demo:go`.' });
  expect(findings.filter(({ file }) => file === 'README.md')).toEqual([]);
});

test("a slip on a project's command is not the plugin's", async () => {
  expect(await findingsOf({ ...readme('`/tidyy`'), '.claude/commands/tidy.md': PAGE })).toEqual([]);
});

test('a short form of the name is a wrong prefix', async () => {
  const files = { ...readme('/tools:ship'), ...manifestWith({ name: 'release-tools' }) };
  expect(await severitiesOf(files)).toEqual(['warning unknown-slash-command']);
});
