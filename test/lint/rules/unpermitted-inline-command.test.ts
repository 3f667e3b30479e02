import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';
import { PERMITTED, REFUSED, runsInline } from '../../support/permissions.ts';

test('names the first command that is refused, and the pattern to add', async () => {
  const files = { [SKILL]: described('', '!`git status && gh pr view 1`\n!`npm test`') };
  expect((await lintPlugin(files)).findings).toMatchObject([
    {
      line: 4,
      column: 17,
      message: 'nothing permits the inline command "gh pr view 1", so Claude Code stops here',
      help: 'add Bash(gh pr *) to allowed-tools',
    },
  ]);
});

test.each(REFUSED)('finds: %s with %j', async (command, allowed) => {
  const { findings } = await lintPlugin(runsInline(command, allowed));
  expect(findings).toMatchObject([{ rule: 'unpermitted-inline-command', severity: 'warning' }]);
});

test.each(PERMITTED)('allows: %s with %j', async (command, allowed) => {
  expect(await findingsOf(runsInline(command, allowed))).toEqual([]);
});

test("allows what a project's settings permit", async () => {
  const settings = { permissions: { allow: ['Bash(npm:*)'] } };
  expect(await findingsOf(inProject({ [SKILL]: described('', '!`npm test`'), 'settings.json': settings }))).toEqual([]);
});

test.each([
  ['Bash(gh pr view)', true],
  ['Bash(gh pr view:*)', false],
])("the user's arguments, with %s", async (allowed, isRefused) => {
  const { findings } = await lintPlugin(runsInline('gh pr view $ARGUMENTS', allowed));
  expect(findings.some(({ rule }) => rule === 'unpermitted-inline-command')).toBe(isRefused);
});

test.each([
  ['"${CLAUDE_SKILL_DIR}/../../facts.sh"', `Bash(\${CLAUDE_PLUGIN_ROOT}/skills/ship/*)`, []],
  ['facts now', 'Bash(facts $WHEN)', []],
  ['facts $1', 'Bash(facts all:*)', []],
  ['"$TOOL" all', '', []],
  ["cat <<'E' $(date)", '', []],
  ['facts $1', 'Bash(other:*)', ['add Bash(facts *) to allowed-tools']],
  ['facts all', 'Bash(facts *x)', ['add Bash(facts all *) to allowed-tools']],
  ['./check all', '', ['add Bash(./check *) to allowed-tools']],
  ['facts all', 'Bash(facts all $WHEN *)', []],
  ['facts', 'Bash(facts all $WHEN)', ['add Bash(facts *) to allowed-tools']],
])('%s with %j', async (command, allowed, advice) => {
  const { findings } = await lintPlugin(runsInline(command, allowed), { rules: ['unpermitted-inline-command'] });
  expect(findings.map(({ help }) => help)).toEqual(advice);
});
