import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'a Markdown fence',
    skillBody('```md\n!`npm test`\n!`sh "${CLAUDE_SKILL_DIR}/$0" <a>`\n```'),
    [
      'skills/ship/SKILL.md:5:3 warning inline-command-in-example: the example "npm test" will be run, with 1 more in this file',
    ],
  ],
  [
    'a fence with prose',
    skillBody('~~~\n# Title\nFiles: !`ls`\n~~~'),
    ['skills/ship/SKILL.md:6:10 warning inline-command-in-example: the example "ls" will be run'],
  ],
  [
    'a double code span',
    skillBody('Write `` !`ls` `` to list them.'),
    ['skills/ship/SKILL.md:4:12 warning inline-command-in-example: the example "ls" will be run'],
  ],
  [
    'a fence tagged ! inside another',
    skillBody('````markdown\n```!\nls\n```\n````'),
    ['skills/ship/SKILL.md:6:1 warning inline-command-in-example: the example "ls" will be run'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['a fence that frames the output', skillBody('```diff\n!`git diff`\n```')],
  ['after the fence', skillBody('```markdown\n# Title\n```\n\nFiles: !`ls`')],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
