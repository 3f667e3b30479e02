// Guesses that several rules share. Each lowers a finding, and the plain case beside it still warns.
import { expect, test } from 'vitest';
import { described, SKILL } from '../support/documents.ts';
import { lintPlugin, severitiesOf } from '../support/lint.ts';

test.each([
  ['a blank in a name', 'Load `references/NN-topic.md`.', 'info missing-bundled-file'],
  ["another plugin's file", 'Install watch, and read its `references/setup.md`.', 'info missing-bundled-file'],
  ['a plain name', 'Load `references/01-topic.md`.', 'warning missing-bundled-file'],
])('%s', async (_, body, expected) => {
  expect(await severitiesOf({ [SKILL]: described('', body) })).toEqual([expected]);
});

test.each([
  ['agents/test/fixtures/one.md', 'info'],
  ['agents/team/one.md', 'warning'],
])('a page with no front matter at %s is %s', async (path, severity) => {
  expect(await severitiesOf({ [path]: '# One\n' })).toEqual([`${severity} missing-description`]);
});

test.each([
  ['critical', ['info the text may warn against it', 'critical undefined']],
  ['info', ['info the text may warn against it', 'info undefined']],
  ['off', []],
])('a rule that is set to %s raises no finding that is in doubt', async (setting, expected) => {
  const { findings } = await lintPlugin({
    [SKILL]: described('', 'Do not read `references/a.md`.\n\nRead `references/b.md`.'),
    'config.json': { rules: { 'missing-bundled-file': setting } },
  });
  expect(findings.map(({ severity, doubt }) => `${severity} ${doubt}`)).toEqual(expected);
});
