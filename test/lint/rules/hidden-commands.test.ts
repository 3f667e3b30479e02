import { expect, test } from 'vitest';
import { manifestWith } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

const pages = (...paths) =>
  Object.fromEntries(paths.map((path, i) => [path, `---\ndescription: Does job ${i}.\n---\nGo.\n`]));
const hides = (path, severity, count) =>
  `${path}:1:1 ${severity} hidden-commands: this file's name makes its folder one skill, which hides ${count}`;

test.each([
  [['commands/skill.md', 'commands/a.md', 'commands/git/b.md'], 'critical', '2 commands'],
  [['commands/SKILL.md', 'commands/a.md'], 'critical', '1 command'],
  [['.claude/commands/skill.md', '.claude/commands/a.md', '.claude/commands/git/b.md'], 'critical', '1 command'],
  [['commands/new/skill.md', 'commands/new/agent.md', 'commands/a.md'], 'warning', '1 command'],
])('finds %j', async (paths, severity, count) => {
  expect(await findingsOf(pages(...paths, 'skills/tag/SKILL.md'))).toEqual([hides(paths[0], severity, count)]);
});

test.each([
  ['a skill with its pages', pages('commands/ship/SKILL.md', 'commands/ship/notes-on-tags.md', 'commands/a.md')],
  [
    'commands that are listed one by one',
    {
      ...pages('commands/skill.md', 'commands/a.md'),
      ...manifestWith({ commands: ['./commands/skill.md', './commands/a.md'] }),
    },
  ],
  ['a skill.md with nothing beside it', pages('commands/skill.md')],
])('leaves alone %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
