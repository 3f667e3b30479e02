import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'in a plugin',
    { 'CLAUDE.md': 'Go.\n' },
    ["CLAUDE.md:1:1 warning ignored-claude-md: the plugin's users never get this file's instructions"],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['at the top of a repository', { 'CLAUDE.md': 'Go.\n', '.gitignore': 'dist\n' }]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);

test("notes for the plugin's authors are INFO", async () => {
  expect(await findingsOf({ 'CLAUDE.md': 'Raise the version in plugin.json.\n' })).toEqual([
    "CLAUDE.md:1:1 info ignored-claude-md: the plugin's users never get this file's instructions",
  ]);
});
