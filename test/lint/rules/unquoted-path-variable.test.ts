import { expect, test } from 'vitest';
import { hook, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { execHook, fixesOf, projectHook, ROOT, SH, skillHook } from '../../support/programs.ts';

test.each([
  [
    'a hook',
    { ...hook(`sh ${ROOT}/a.sh $CLAUDE_PLUGIN_DATA`), 'a.sh': SH },
    [
      'hooks/hooks.json:8:28 warning unquoted-path-variable: ${CLAUDE_PLUGIN_ROOT} is not quoted, so a path with a space is split',
    ],
  ],
  [
    'a project',
    projectHook('ls $CLAUDE_PROJECT_DIR'),
    [
      '.claude/settings.json:8:28 warning unquoted-path-variable: $CLAUDE_PROJECT_DIR is not quoted, so a path with a space is split',
    ],
  ],
  [
    'an inline command',
    skillBody('!`ls ${CLAUDE_SKILL_DIR}`'),
    [
      'skills/ship/SKILL.md:4:6 warning unquoted-path-variable: ${CLAUDE_SKILL_DIR} is not quoted, so a path with a space is split',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['quoted in part', { ...hook(`"${ROOT}"/a.sh`), 'a.sh': SH }],
  ['an assignment', hook(`A=${ROOT} tool`)],
  ['exec form', { ...execHook(`${ROOT}/a.sh`), 'a.sh': SH }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  [
    'JSON',
    hook(`echo "é\t"; ls ${ROOT}/a.d/* $CLAUDE_PLUGIN_DATA`),
    ['"command": "echo \\"é\\t\\"; ls \\"${CLAUDE_PLUGIN_ROOT}/a.d/\\"* \\"$CLAUDE_PLUGIN_DATA\\""'],
  ],
  ['plain YAML', skillHook(`ls ${ROOT}/a`), ['command: ls "${CLAUDE_PLUGIN_ROOT}/a"']],
  [
    'plain YAML that starts with it',
    { ...skillHook(`${ROOT}/a.sh now`), 'a.sh': SH },
    ['command: \'"${CLAUDE_PLUGIN_ROOT}/a.sh" now\''],
  ],
  [
    'plain YAML that is all of it',
    { ...skillHook(`${ROOT}/a.sh`), 'a.sh': SH },
    ['command: \'"${CLAUDE_PLUGIN_ROOT}/a.sh"\''],
  ],
  [
    'single-quoted YAML',
    skillHook(`'echo ''a''; ls ${ROOT}'`),
    ["command: 'echo ''a''; ls \"${CLAUDE_PLUGIN_ROOT}\"'"],
  ],
  [
    'double-quoted YAML',
    skillHook(`"echo \\x41; ls ${ROOT}"`),
    ['command: "echo \\x41; ls \\"${CLAUDE_PLUGIN_ROOT}\\""'],
  ],
  ['nothing inside sh -c', hook(`sh -c 'ls ${ROOT}'`), [undefined]],
  ['nothing with a default', hook('ls ${CLAUDE_PLUGIN_ROOT:-.}'), [undefined]],
])('fixes: %s', async (_, files, expected) => {
  expect(await fixesOf(files)).toEqual(expected);
});

test('a variable that is not set has only that finding', async () => {
  expect(await severitiesOf(projectHook(`ls ${ROOT}`))).toEqual(['critical unset-variable']);
});
