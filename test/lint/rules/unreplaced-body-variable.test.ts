import { expect, test } from 'vitest';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { adviceOf, findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

test('no braces, at each place', async () => {
  const files = { [SKILL]: described('', 'Save to $CLAUDE_PLUGIN_DATA/a and $CLAUDE_PLUGIN_DATA/b.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:9 warning unreplaced-body-variable: "$CLAUDE_PLUGIN_DATA" is not replaced by Claude Code',
    'skills/ship/SKILL.md:4:35 warning unreplaced-body-variable: "$CLAUDE_PLUGIN_DATA" is not replaced by Claude Code',
  ]);
});

test('slips and guesses', async () => {
  const files = {
    [SKILL]: described('', 'Run `cd ${CLAUDE_PLUGIN_DIR}`, `cd "$SKILL_DIR"` and `cd ${CLAUDE_PROJCT_DIR}`.'),
  };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:9 warning unreplaced-body-variable: "${CLAUDE_PLUGIN_DIR}" is not replaced by Claude Code',
    'skills/ship/SKILL.md:4:37 warning unreplaced-body-variable: "$SKILL_DIR" is not replaced by Claude Code',
    'skills/ship/SKILL.md:4:58 warning unreplaced-body-variable: "${CLAUDE_PROJCT_DIR}" is not replaced by Claude Code',
  ]);
});

test('forms of $ARGUMENTS', async () => {
  const files = { 'commands/go.md': 'Tag ${ARGUMENTS} and $ARGUMENT.\n' };
  expect(await findingsOf(files)).toEqual([
    'commands/go.md:1:5 warning unreplaced-body-variable: "${ARGUMENTS}" is not replaced by Claude Code',
    'commands/go.md:1:22 warning unreplaced-body-variable: "$ARGUMENT" is not replaced by Claude Code',
  ]);
});

test('variables that a kind of file lacks', async () => {
  const files = {
    'commands/go.md': 'Run `cd ${CLAUDE_SKILL_DIR}`.\n',
    'agents/a.md': described('', 'Review $ARGUMENTS.'),
  };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:4:8 warning unreplaced-body-variable: "$ARGUMENTS" is not replaced in agents',
    'commands/go.md:1:9 warning unreplaced-body-variable: "${CLAUDE_SKILL_DIR}" is not replaced in commands',
  ]);
});

test('no braces in a tool pattern', async () => {
  const files = { [SKILL]: described('allowed-tools: Bash($CLAUDE_PLUGIN_ROOT/bin/tag *)') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:21 warning unreplaced-body-variable: "$CLAUDE_PLUGIN_ROOT" is not replaced by Claude Code, so the pattern allows no real path',
  ]);
});

test("a plugin's variable in a project", async () => {
  const files = inProject({ [SKILL]: described('', 'Run `cd ${CLAUDE_PLUGIN_ROOT}`.') });
  expect(await findingsOf(files)).toEqual([
    '.claude/skills/ship/SKILL.md:4:9 warning unreplaced-body-variable: "${CLAUDE_PLUGIN_ROOT}" is not replaced outside a plugin',
  ]);
});

test.each([
  'Hooks get `$CLAUDE_PLUGIN_ROOT`. Use $ARGUMENTS, $ARGS and $CLAUDE_CONFIG_DIR/a.',
  '```sh\nSKILL_DIR=/tmp\ncd "$SKILL_DIR"\n```',
  'The session is in `$CLAUDE_SESSION_ID`.',
])('clean: %j', async (body) => {
  expect(await findingsOf({ [SKILL]: described('', body) })).toEqual([]);
});

test('clean: an agent that shows $ARGUMENTS in code', async () => {
  expect(await findingsOf({ 'agents/a.md': described('', 'Look for `$ARGUMENTS`.') })).toEqual([]);
});

test.each([
  ['Never write $CLAUDE_PLUGIN_DATA/a.', 'info'],
  ['```json\n{ "command": "$CLAUDE_PROJECT_DIR/check" }\n```', 'info'],
  ['```sh\n#!/bin/sh\ncd "$CLAUDE_PROJECT_DIR"\n```', 'info'],
  ['```sh\n#!/bin/sh\necho ${ARGUMENTS}\n```', 'warning'],
  ['A PreToolUse hook runs `cd $CLAUDE_PROJECT_DIR`.', 'info'],
  ['A PreToolUse hook runs `cd $SKILL_DIR`.', 'warning'],
  ['`$SKILL_DIR` is the folder of this file.\n\nRun `sh $SKILL_DIR/a`.', 'info'],
  ['Log $CLAUDE_SESSION_ID too.', 'warning'],
])('%j is one %s', async (body, severity) => {
  const { findings } = await lintPlugin({ [SKILL]: described('', body) });
  expect(findings).toMatchObject([{ rule: 'unreplaced-body-variable', severity }]);
});

test('a default that always applies, unlike a real fallback', async () => {
  const running = (fallback) => ({ 'commands/a.md': `Run \`sh \${CLAUDE_PLUGIN_ROOT:-${fallback}}/a.sh\`.` });
  expect(await findingsOf(running('.'))).toEqual([
    'commands/a.md:1:9 warning unreplaced-body-variable: "${CLAUDE_PLUGIN_ROOT:-.}" is not replaced by Claude Code',
  ]);
  expect(await findingsOf(running('$(demo-root)'))).toEqual([]);
});

test('an inline command has a rule of its own', async () => {
  const { findings } = await lintPlugin({ [SKILL]: described('allowed-tools: Bash', '!`ls "$CLAUDE_PLUGIN_ROOT/"`') });
  expect(findings.map(({ rule }) => rule)).not.toContain('unreplaced-body-variable');
});

test('clean: text that is glued to the arguments', async () => {
  expect(await findingsOf({ [SKILL]: described('', 'Open tickets/$ARGUMENTS_*/.') })).toEqual([]);
});

test('a variable that the text gives for a folder is INFO', async () => {
  const run = 'Run `node $SKILL_DIR/tag.js`.';
  const severitiesFor = (body) => severitiesOf({ [SKILL]: described('', body) });
  expect(await severitiesFor(`Find the folder of this file (\`$SKILL_DIR\`). ${run}`)).toEqual([
    'info unreplaced-body-variable',
  ]);
  expect(await severitiesFor(run)).toEqual(['warning unreplaced-body-variable']);
});

test("a project's command is sent to the project's folder", async () => {
  expect(await adviceOf(inProject({ 'commands/go.md': 'Run `cd ${CLAUDE_SKILL_DIR}`.\n' }))).toEqual([
    'start the path from ${CLAUDE_PROJECT_DIR}',
  ]);
});
