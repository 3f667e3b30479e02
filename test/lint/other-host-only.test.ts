import { expect, test } from 'vitest';
import { hook, skill, skillWith } from '../../eval/lint/examples.ts';
import { severitiesOf } from '../support/lint.ts';
import { runs } from '../support/programs.ts';

const CODEX = {
  '.codex-plugin/plugin.json': { name: 'demo' },
  ...skill('name: ship\ndescription: Ships a release.', 'Follow [the steps](steps.md).'),
  ...hook('cat "${PLUGIN_ROOT}/notes.txt"', 'SessionStart'),
  'notes.txt': 'Releases are on Fridays.\n',
};

test("a plugin for Codex alone is not held to Claude Code's variables, but its links count", async () => {
  expect(await severitiesOf({ ...CODEX, '.claude-plugin/plugin.json': undefined })).toEqual([
    'info unset-variable',
    'warning broken-link',
  ]);
});

test('a plugin for both is', async () => {
  expect((await severitiesOf(CODEX))[0]).toMatch(/^(?:warning|critical) unset-variable$/);
});

const FOR_CODEX = { '.claude-plugin/plugin.json': undefined, '.codex-plugin/plugin.json': { name: 'demo' } };
const MATCHER = hook('true', 'PreToolUse', 'apply_patch');
const SHIP = skillWith('name: ship');

test.each([
  ['a matcher in its own hooks', MATCHER, 'info dead-matcher'],
  ['a timeout', hook({ type: 'command', command: 'true', timeout: 5000 }), 'info timeout-in-milliseconds'],
  ['a missing script, which every host misses', runs('sh', 'gone.sh'), 'critical missing-hook-script'],
  [
    "a matcher in the project's settings",
    { '.claude/settings.json': MATCHER['hooks/hooks.json'] },
    'warning dead-matcher',
  ],
])('in a plugin for Codex alone: %s', async (_, files, finding) => {
  expect(await severitiesOf({ ...FOR_CODEX, ...SHIP, ...files })).toEqual([finding]);
});

test('a plugin for Claude Code inside one for Codex is held to its rules', async () => {
  const inner = {
    'extras/more/a/.claude-plugin/plugin.json': { name: 'a' },
    'extras/more/a/hooks/hooks.json': MATCHER['hooks/hooks.json'],
  };
  expect(await severitiesOf({ ...FOR_CODEX, ...SHIP, ...inner })).toEqual(['warning dead-matcher']);
});
