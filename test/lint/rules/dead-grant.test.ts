import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { skillWith } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';
import { DEAD_GRANTS, runsInline } from '../../support/permissions.ts';

test.each([
  ['Bash(${CLAUDE_SKILL_DIR}/*:*)', 'write "Bash(${CLAUDE_SKILL_DIR}/*)"'],
  ['Bash(ls:*, wc:*)', 'give each command a Bash(…) of its own'],
])('a "*" before ":*" in %s', async (grant, help) => {
  const message = `"${grant}" permits nothing, since "*" is no wildcard before ":*"`;
  const { findings } = await lintPlugin(skillWith(`allowed-tools: Read, ${grant}`));
  expect(findings).toMatchObject([{ rule: 'dead-grant', line: 3, column: 22, message, help }]);
});

test('a script that is not there', async () => {
  expect(await findingsOf(skillWith('allowed-tools: Bash(sh ${CLAUDE_PLUGIN_ROOT}/tag.sh:*)'))).toEqual([
    'skills/ship/SKILL.md:3:24 warning dead-grant: the permitted file "${CLAUDE_PLUGIN_ROOT}/tag.sh" does not exist',
  ]);
});

test.each(DEAD_GRANTS)('the inline command %s is refused under %s', async (command, allowed) => {
  const { findings } = await lintPlugin(runsInline(command, allowed));
  expect(findings.map(({ rule }) => rule)).toEqual(['dead-grant', 'unpermitted-inline-command']);
});

test.each([
  'allowed-tools: Bash(git:*), Bash(git * main), Bash(${CLAUDE_SKILL_DIR}/SKILL.md:*), Bash(${CLAUDE_SKILL_DIR}/a*)',
  'allowed-tools: Bash(ls *), Write(${CLAUDE_SKILL_DIR}/notes.md)',
  'compatibility: Bash(${CLAUDE_SKILL_DIR}/a.sh)',
])('leaves alone %s', async (field) => {
  expect(await findingsOf(skillWith(field))).toEqual([]);
});

test('beside plain Bash nothing is lost', async () => {
  expect(await severitiesOf({ [SKILL]: described('allowed-tools: Bash, Bash(git * -n:*)') })).toEqual([
    'info dead-grant',
  ]);
});

test('a file outside the plugin is not said to be missing', async () => {
  const files = skillWith('allowed-tools: Bash(sh ${CLAUDE_PLUGIN_ROOT}/../tag.sh:*)');
  expect((await lintPlugin(files, { rules: ['dead-grant'] })).findings).toEqual([]);
});

test('a path in a field above the grants is no grant', async () => {
  const fields = 'argument-hint: Bash(${CLAUDE_PLUGIN_ROOT}/gone.sh)\nallowed-tools: Read';
  expect(await findingsOf(skillWith(fields))).toEqual([]);
});
