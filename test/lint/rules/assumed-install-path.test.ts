import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'an own script',
    { ...skillBody('Run `bash ~/.claude/skills/ship/tag.sh`.'), 'skills/ship/tag.sh': 'true\n' },
    [
      'skills/ship/SKILL.md:4:13 warning assumed-install-path: ".claude/skills/ship/tag.sh" does not exist when the plugin is installed',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['a file that the plugin does not have', skillBody('Write .claude/skills/new/SKILL.md.')]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);

test('skills with no manifest may be meant for copying into .claude', async () => {
  const files = { ...skillBody('Run `bash .claude/skills/ship/tag.sh`.'), 'skills/ship/tag.sh': 'true\n' };
  expect(await findingsOf({ ...files, '.claude-plugin/plugin.json': undefined })).toEqual([]);
});
