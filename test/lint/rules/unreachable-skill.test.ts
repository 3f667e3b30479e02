import { expect, test } from 'vitest';
import { described, inProject, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test('closed to both', async () => {
  const files = { [SKILL]: described('user-invocable: no\ndisable-model-invocation: "true"') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 warning unreachable-skill: nobody can invoke this skill: user-invocable is off and disable-model-invocation is on',
  ]);
});

test('closed to the user, and not listed', async () => {
  const files = { [SKILL]: markdown('user-invocable: false') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 warning missing-description: the skill has no description, so the model is not told of it',
    'skills/ship/SKILL.md:2:1 warning unreachable-skill: nobody can invoke this skill: user-invocable is off and it has no description',
  ]);
});

test('clean: closed to one', async () => {
  const files = {
    [SKILL]: described('user-invocable: false'),
    'commands/go.md': described('user-invocable: true\ndisable-model-invocation: true'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test("clean: a project's command is listed by its first line", async () => {
  expect(await findingsOf(inProject({ 'commands/go.md': markdown('user-invocable: false') }))).toEqual([]);
});

test.each([
  ['Read ../ship/SKILL.md first.', 'info'],
  ['Call the ship skill first.', 'warning'],
])('a closed skill is a library when another reads its files: %j is %s', async (body, severity) => {
  const files = {
    [SKILL]: described('user-invocable: false\ndisable-model-invocation: true'),
    'skills/tag/SKILL.md': markdown('description: Tags a commit.', body),
  };
  expect(await severitiesOf(files)).toEqual([`${severity} unreachable-skill`]);
});
