import { expect, test } from 'vitest';
import { skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test('in the config and its overrides', async () => {
  const config = { rules: { 'no-such': 'off' }, overrides: [{ files: ['a'], rules: { 'broken-lnk': 'info' } }] };
  expect(await findingsOf({ 'config.json': config })).toEqual([
    'config.json:3:5 warning unknown-rule: no rule is named "no-such"',
    'config.json:11:9 warning unknown-rule: no rule is named "broken-lnk"',
  ]);
});

test('in comments', async () => {
  expect(
    await findingsOf(skillBody('<!-- skillgate-disable-file no-such -->\n<!-- skillgate-disable-file -->')),
  ).toEqual([
    'skills/ship/SKILL.md:4:1 warning unknown-rule: no rule is named "no-such"',
    'skills/ship/SKILL.md:5:1 warning unknown-rule: the comment names no rule, so it silences nothing',
  ]);
});

test("another program's config is left alone", async () => {
  expect(await findingsOf({ 'config.json': { port: 80, rules: ['a'] } })).toEqual([]);
});
