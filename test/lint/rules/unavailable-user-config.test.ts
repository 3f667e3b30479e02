import { expect, test } from 'vitest';
import { hook, manifestWith, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { execHook, server } from '../../support/programs.ts';

const OPTION = manifestWith({
  userConfig: { team: { type: 'string', title: 'Team', description: 'The team to tell.' } },
});

test.each([
  [
    'shell form',
    { ...OPTION, ...hook('echo "${user_config.team}"') },
    [
      'hooks/hooks.json:8:32 critical unavailable-user-config: ${user_config.team} is refused in a command that a shell runs',
    ],
  ],
  [
    'undeclared in exec form',
    { ...OPTION, ...execHook('echo', '${user_config.taem}') },
    ['hooks/hooks.json:10:16 critical unavailable-user-config: the option "taem" is not declared in "userConfig"'],
  ],
  [
    'undeclared in a server',
    server('tool', [], { env: { KEY: '${user_config.key}' } }),
    ['.mcp.json:7:17 critical unavailable-user-config: the option "key" is not declared in "userConfig"'],
  ],
  [
    'undeclared in an inline command',
    skillBody('!`echo "${user_config.key}"`'),
    ['skills/ship/SKILL.md:4:9 critical unavailable-user-config: the option "key" is not declared in "userConfig"'],
  ],
  [
    'undeclared as a variable',
    { ...OPTION, ...hook('echo "$CLAUDE_PLUGIN_OPTION_team"') },
    [
      'hooks/hooks.json:8:32 warning unavailable-user-config: $CLAUDE_PLUGIN_OPTION_team belongs to no option of "userConfig"',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  [
    'declared',
    { ...OPTION, ...server('tool', ['${user_config.team}']), ...skillBody('!`echo "${user_config.team}"`') },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
