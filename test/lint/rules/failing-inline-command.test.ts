import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';
import { FAILING, PASSING } from '../../support/permissions.ts';

const running = (...commands) => ({
  [SKILL]: described('allowed-tools: Bash', commands.map((command) => `!\`${command}\``).join('\n')),
});
const severitiesOf = async (files) => (await lintPlugin(files)).findings.map(({ rule, severity }) => [rule, severity]);

test('each command that may fail is a finding', async () => {
  expect(await findingsOf(running('git status', 'echo tag: && git describe --tags', 'cat NOTES.md'))).toEqual([
    'skills/ship/SKILL.md:6:16 warning failing-inline-command: "git describe --tags" fails in a repository with no tag, and Claude Code then stops the skill',
    'skills/ship/SKILL.md:7:3 warning failing-inline-command: "cat NOTES.md" fails where that path does not exist, and Claude Code then stops the skill',
  ]);
});

test.each([
  ...FAILING,
  'ls docs/',
  'jq -r .version .config/tool.json',
  'cat a.md || cat b.md',
  'git config --get remote.origin.url',
  'git diff origin/HEAD...',
  'git rev-parse --abbrev-ref HEAD 2>/dev/null',
  'gh pr view --comments',
])('warns of %s', async (command) => {
  expect(await severitiesOf(running(command))).toEqual([['failing-inline-command', 'warning']]);
});

test("a project's own skill may count on the project's files", async () => {
  const files = inProject(running('git describe'));
  expect(await severitiesOf(files)).toEqual([['failing-inline-command', 'info']]);
});

test.each([
  ...PASSING,
  'cat a.md || echo none',
  'cat a.md; true',
  'if test -f a.md; then cat a.md; fi',
  'mkdir -p notes && ls notes',
  'git status',
  'ls -la',
  'ls .',
  'date | jq -R .',
  'echo 1 | jq .version',
  'git describe --always',
  'gh pr view 12',
  'cd "${CLAUDE_SKILL_DIR}" && cat SKILL.md',
])('allows %s', async (command) => {
  expect(await findingsOf(running(command))).toEqual([]);
});

test('a skill that takes a repository for granted may hide an error of git', async () => {
  const hidden = 'Root: !`git rev-parse --show-toplevel 2>/dev/null`';
  expect(await severitiesOf({ [SKILL]: described('', hidden) })).toEqual([['failing-inline-command', 'warning']]);
  expect(await severitiesOf({ [SKILL]: described('', `${hidden}\nOn: !\`git branch\``) })).toEqual([]);
});

test("a project's own skill that hides the error expects it", async () => {
  expect(await severitiesOf(inProject(running('git describe 2>/dev/null')))).toEqual([
    ['failing-inline-command', 'warning'],
  ]);
});
