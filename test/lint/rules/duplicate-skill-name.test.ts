import { expect, test } from 'vitest';
import { another, described, inProject, SKILL } from '../../support/documents.ts';
import { manifestWith, skill } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a command hides a skill',
    { ...skill(), 'commands/ship.md': PAGE },
    [
      'skills/ship/SKILL.md:1:1 critical duplicate-skill-name: skill "ship" is never loaded: commands/ship.md has the same name',
    ],
  ],
  [
    'in a project the skill wins',
    {
      '.claude-plugin/plugin.json': undefined,
      '.claude/skills/ship/SKILL.md': PAGE,
      '.claude/commands/ship.md': `${PAGE}Now.\n`,
    },
    [
      '.claude/commands/ship.md:1:1 warning duplicate-skill-name: command "ship" is never loaded: .claude/skills/ship/SKILL.md has the same name',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['a command in a subfolder', { ...skill(), 'commands/git/ship.md': PAGE }],
  ['a project skill beside a plugin skill', { ...skill(), '.claude/skills/ship/SKILL.md': PAGE }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('a copy hides nothing', async () => {
  expect(await findingsOf({ 'skills/tag/SKILL.md': PAGE, 'commands/tag.md': PAGE })).toEqual([]);
});

test('a command that sends the model to the file of its skill is fine', async () => {
  const command = '---\ndescription: Ships.\n---\nFollow `${CLAUDE_PLUGIN_ROOT}/skills/tag/SKILL.md`.\n';
  expect(await findingsOf({ 'skills/tag/SKILL.md': PAGE, 'commands/tag.md': command })).toEqual([]);
});

test('a skill that still answers to its bare name is only hidden', async () => {
  const named = '---\nname: tag\ndescription: Ships.\n---\nGo.\n';
  expect(await findingsOf({ 'skills/tag/SKILL.md': named, 'commands/tag.md': PAGE })).toEqual([
    'skills/tag/SKILL.md:1:1 warning duplicate-skill-name: skill "tag" is hidden from the model and from /demo:tag: commands/tag.md has the same name',
  ]);
});

test('the help does not say that a command calls a skill that it only speaks of', async () => {
  const command = '---\ndescription: Ships.\n---\nRead the skill at `.claude/skills/tag/skill.md`.\n';
  const { findings } = await lintPlugin({ 'skills/tag/SKILL.md': PAGE, 'commands/tag.md': command });
  expect(findings.find(({ rule }) => rule === 'duplicate-skill-name').help).toBe(
    'the name leads to the command alone: have the command read ${CLAUDE_PLUGIN_ROOT}/skills/tag/SKILL.md, or remove it',
  );
});

test('a skill whose command has its description is a spare', async () => {
  const files = { [SKILL]: described('name: ship'), 'commands/ship.md': described('', 'Tag it twice.') };
  expect(await severitiesOf(files)).toEqual(['info duplicate-skill-name']);
});

test('a command for users alone leaves the skill to the model', async () => {
  const command = { 'commands/ship.md': described('disable-model-invocation: true', 'Use the ship skill.') };
  expect(await findingsOf({ ...command, [SKILL]: described('') })).toEqual([]);
  expect(await severitiesOf({ ...command, [SKILL]: described('disable-model-invocation: true') })).toEqual([
    'warning duplicate-skill-name',
  ]);
});

test.each([
  ['Use the ship skill.', []],
  ['Then ship it.', ['warning duplicate-skill-name']],
])("a project's command that says %j", async (body, findings) => {
  expect(await severitiesOf(inProject({ [SKILL]: described(''), 'commands/ship.md': another('', body) }))).toEqual(
    findings,
  );
});

test('a command that counts on its skill makes it no spare', async () => {
  const files = { [SKILL]: described('name: ship'), 'commands/ship.md': described('', 'Use the ship skill.') };
  expect(await severitiesOf(files)).toEqual(['warning duplicate-skill-name']);
});

test('a skill that another skill hides is lost, whatever it says', async () => {
  const files = {
    ...manifestWith({ skills: './more' }),
    [SKILL]: described(''),
    'more/ship/SKILL.md': another('', 'The ship skill.'),
  };
  expect(await severitiesOf(files)).toEqual(['critical duplicate-skill-name']);
});
