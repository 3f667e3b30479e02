// Guesses that several rules share. Each lowers a finding, and the plain case beside it still warns.
import { expect, test } from 'vitest';
import { described, SKILL } from '../support/documents.ts';
import { severitiesOf } from '../support/lint.ts';

const listAfter = (start) => `${start}${'Use it well, '.repeat(100)}\n- [Tag](../tag/SKILL.md)`;

test.each([
  ['a blank in a name', 'Load `references/NN-topic.md`.', 'info missing-bundled-file'],
  ["another plugin's file", 'Install watch, and read its `references/setup.md`.', 'info missing-bundled-file'],
  ['a plain name', 'Load `references/01-topic.md`.', 'warning missing-bundled-file'],
  ['a list whose long item looks like an order', listAfter('## Related\n\n- '), 'info broken-link'],
  ['a list after an order', 'Use these:\n- [Tag](../tag/SKILL.md)', 'warning broken-link'],
])('%s', async (_, body, expected) => {
  expect(await severitiesOf({ [SKILL]: described('', body) })).toEqual([expected]);
});

test.each([
  ['agents/test/fixtures/one.md', 'info'],
  ['agents/team/one.md', 'warning'],
])('a page with no front matter at %s is %s', async (path, severity) => {
  expect(await severitiesOf({ [path]: '# One\n' })).toEqual([`${severity} missing-description`]);
});
