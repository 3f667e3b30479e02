import { expect, test } from 'vitest';
import { hook, skill } from '../../eval/lint/examples.ts';
import { severitiesOf } from '../support/lint.ts';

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
