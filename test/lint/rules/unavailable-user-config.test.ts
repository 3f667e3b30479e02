import { expect, test } from 'vitest';
import { hook, manifestWith, skillBody } from '../../../eval/lint/examples.ts';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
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
  ['an undeclared variable with a default', hook('echo "${CLAUDE_PLUGIN_OPTION_TEAM:-none}"')],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

const FIELD = { type: 'string', title: 'Option', description: 'An option.' };
const MANIFEST = {
  '.claude-plugin/plugin.json': { name: 'demo', userConfig: { remote: FIELD, token: { ...FIELD, sensitive: true } } },
};

test('an undeclared key, and a sensitive one', async () => {
  const files = { ...MANIFEST, [SKILL]: described('', 'Push to ${user_config.url} with ${user_config.token}.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:9 warning unavailable-user-config: the option "url" is not declared in "userConfig"',
    'skills/ship/SKILL.md:4:33 warning unavailable-user-config: the option "token" is sensitive, so Claude Code withholds it here',
  ]);
});

test('clean: a declared key, and an example', async () => {
  const files = {
    ...MANIFEST,
    [SKILL]: described(
      '',
      'Push to ${user_config.remote}. Write ${user_config.KEY}.\n\n```json\n{ "url": "${user_config.url}" }\n```',
    ),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('an undeclared option in a helper is reported once', async () => {
  const db = { type: 'http', url: 'https://example.com/', headersHelper: 'echo "${user_config.key}"' };
  expect(await severitiesOf({ '.mcp.json': { db } })).toEqual(['critical unavailable-user-config']);
});

test('an undeclared option is found before an inline command, and in an agent, which runs none', async () => {
  const found = ['warning unavailable-user-config'];
  expect(await severitiesOf(skillBody('Use ${user_config.url}: !`date`'))).toEqual(found);
  expect(await severitiesOf({ 'agents/a.md': described('', '!`echo ${user_config.url}`') })).toEqual([
    'warning ignored-inline-command',
    ...found,
  ]);
});
