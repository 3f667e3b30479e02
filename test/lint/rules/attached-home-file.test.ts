import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  ['@~/.claude/kit/a.md', 'warning'],
  ['@~/.claude/kit/a.md, if it exists', 'info'],
])('finds %j', async (body, severity) => {
  expect(await findingsOf(skillBody(body))).toEqual([
    `skills/ship/SKILL.md:4:1 ${severity} attached-home-file: "@~/.claude/kit/a.md" is not there when the plugin is installed`,
  ]);
});

test.each([
  ["the user's own file", skillBody('Follow @~/.claude/CLAUDE.md')],
  [
    'a folder with no manifest',
    { ...skillBody('Follow @~/.claude/kit/a.md'), '.claude-plugin/plugin.json': undefined },
  ],
])('allows %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
