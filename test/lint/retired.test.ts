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

test.each([
  ['ship', 'info'],
  ['tag', 'warning'],
])('with %s in the lock file of installed skills, a warning in ship is %s', async (name, severity) => {
  const files = {
    '.claude/skills/ship/SKILL.md': described('effort: hihg'),
    'commands/go.md': 'Go.\n',
    'skills-lock.json': { skills: { [name]: { source: 'acme/skills' } } },
  };
  expect(await severitiesOf(files)).toEqual([`${severity} invalid-field-value`]);
});
