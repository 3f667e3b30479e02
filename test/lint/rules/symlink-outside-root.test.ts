import { expect, test } from 'vitest';
import { skill } from '../../../eval/lint/examples.ts';
import { folder } from '../../support/folder.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

test.each([
  ['skills/ship', ''],
  ['skills/ship/SKILL.md', '/SKILL.md'],
  ['skills', ''],
  ['hooks/hooks.json', '/SKILL.md'],
])('%s is reported and not followed', async (path, target) => {
  const outside = folder({ 'SKILL.md': '---\nsecret: [\n---\n' });
  expect(await findingsOf({ [path]: `-> ${outside}${target}` })).toEqual([
    `${path}:1:1 warning symlink-outside-root: the file is a link that leads out of the linted folder, so it was not checked`,
  ]);
});

test('a link inside the root is followed', async () => {
  const report = await lintPlugin({
    'shared/ship/SKILL.md': Object.values(skill())[0],
    'skills/ship': '-> ../shared/ship',
  });
  expect([report.findings, report.checked.skills]).toEqual([[], 1]);
});
