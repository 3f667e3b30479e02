import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'in a plugin',
    { 'CLAUDE.md': 'Always tag.\n' },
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

test('a summary that gives no orders is INFO', async () => {
  const files = { [SKILL]: described(''), 'CLAUDE.md': '# Demo\n\nA plugin that ships releases.\n' };
  expect(await severitiesOf(files)).toEqual(['info ignored-claude-md']);
});

test("orders for the plugin's authors are INFO", async () => {
  expect(await severitiesOf({ 'CLAUDE.md': 'Always raise the version in plugin.json.\n' })).toEqual([
    'info ignored-claude-md',
  ]);
});
