import { expect, test } from 'vitest';
import { described, markdown, SKILL } from '../../support/documents.ts';
import { severitiesOf } from '../../support/lint.ts';

test.each([
  ['Read ../ship/SKILL.md first.', 'info'],
  ['Call the ship skill first.', 'warning'],
])('a closed skill is a library when another reads its files: %j is %s', async (body, severity) => {
  const files = {
    [SKILL]: described('user-invocable: false\ndisable-model-invocation: true'),
    'skills/tag/SKILL.md': markdown('description: Tags a commit.', body),
  };
  expect(await severitiesOf(files)).toEqual([`${severity} unreachable-skill`]);
});
