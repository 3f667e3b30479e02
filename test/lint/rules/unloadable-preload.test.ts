import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('a skill that does not exist', async () => {
  const files = { [SKILL]: described(''), 'agents/a.md': described('skills:\n  - demo:shpi\n  - audit') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:4:5 warning unloadable-preload: the skill "demo:shpi" cannot be preloaded: it does not exist',
    'agents/a.md:5:5 warning unloadable-preload: the skill "audit" cannot be preloaded: it does not exist',
  ]);
});

test('a skill that the model may not invoke', async () => {
  const files = { [SKILL]: described('disable-model-invocation: true'), 'agents/a.md': described('skills: ship') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:9 warning unloadable-preload: the skill "ship" cannot be preloaded: it sets disable-model-invocation',
  ]);
});

test('a command with no description', async () => {
  const files = { 'commands/go.md': 'Go.\n', 'agents/a.md': described('skills: go') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:3:9 warning unloadable-preload: the skill "go" cannot be preloaded: it has no description',
  ]);
});

test('clean: by folder, prefix, alias or last part, or from another plugin or the host', async () => {
  const files = {
    [SKILL]: described('user-invocable: false'),
    'commands/git/tag.md': described('name: label'),
    'agents/a.md': described('skills: ship, demo:ship label tag git:tag other:audit simplify'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

const MANUAL = described('disable-model-invocation: true');

test.each([
  ['a command with no description', 'Go.\n', described(''), 0],
  ['a command for users only', MANUAL, described(''), 0],
  ['a skill for users only', described(''), MANUAL, 0],
  ['neither open to the model', 'Go.\n', MANUAL, 1],
])('a command and a skill of one name: %s', async (_, command, skill, count) => {
  const findings = await findingsOf({
    [SKILL]: skill,
    'commands/ship.md': command,
    'agents/a.md': described('skills: ship'),
  });
  expect(findings.filter((line) => line.includes('unloadable-preload'))).toHaveLength(count);
});

test("clean: a project's command needs no description", async () => {
  expect(
    await findingsOf(inProject({ 'commands/go.md': 'Go.\n', 'agents/a.md': described('name: a\nskills: go') })),
  ).toEqual([]);
});
