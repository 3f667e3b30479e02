import { expect, test } from 'vitest';
import { skill } from '../../../eval/lint/examples.ts';
import { findingsOf, PAGE } from '../../support/lint.ts';

const readme = (line, files = skill()) => findingsOf({ ...files, 'README.md': `\`\`\`\n${line}\n\`\`\`\n` });

test.each([
  '/install-skill',
  'claude skill add',
  'claude install-plugin',
  'claude code plugin link',
  '/marketplace add',
])('finds %s', async (command) => {
  expect(await readme(`${command} acme/demo`)).toEqual([
    `README.md:2:1 warning invented-install-command: Claude Code has no "${command}" command`,
  ]);
});

test('reads the README of a bare skill', async () => {
  expect(
    await readme('/install-skill SKILL.md', { '.claude-plugin/plugin.json': undefined, 'SKILL.md': PAGE }),
  ).toEqual(['README.md:2:1 warning invented-install-command: Claude Code has no "/install-skill" command']);
});

test.each([
  ['npx skills add acme/demo'],
  ['claude plugin marketplace add acme/all'],
  ['/install-skill notes', { 'commands/install-skill.md': PAGE }],
])('allows %s', async (line, files) => {
  expect(await readme(line, files)).toEqual([]);
});

test('a comment is not shown to users', async () => {
  expect(await findingsOf({ ...skill(), 'README.md': '<!--\n/install-skill acme/demo\n-->\n' })).toEqual([]);
});
