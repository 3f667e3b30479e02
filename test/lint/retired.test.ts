import { expect, test } from 'vitest';
import { described } from '../support/documents.ts';
import { severitiesOf } from '../support/lint.ts';

test.each([
  ['agents/deprecated/a.md', 'info'],
  ['agents/review/a.md', 'warning'],
  ['skills/deprecated/SKILL.md', 'warning'],
])('a warning in %s is %s', async (path, severity) => {
  expect(await severitiesOf({ [path]: described('effort: hihg') })).toEqual([`${severity} invalid-field-value`]);
});

test('a failure stays CRITICAL', async () => {
  expect(await severitiesOf({ 'agents/deprecated/a.md': described('name: "a') })).toEqual([
    'critical invalid-front-matter',
  ]);
});
