import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('a slash command', async () => {
  const files = { [SKILL]: described('', 'Then run `/demo:announce`.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:12 warning unknown-component: "demo:announce" is no component of this plugin',
  ]);
});

test('an agent', async () => {
  const files = { [SKILL]: described('', 'Start subagent_type: "demo:ship".') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:23 warning unknown-component: "demo:ship" is no agent of this plugin',
  ]);
});

test('a near miss in prose', async () => {
  const files = { [SKILL]: described('', 'Follow demo:shpi.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:8 warning unknown-component: "demo:shpi" is no component of this plugin',
  ]);
});

test('clean: real names, patterns, scripts and other plugins', async () => {
  const files = {
    [SKILL]: described(
      '',
      'Run /demo:ship, /demo:<name>, /demo:step-*, `npm run demo:build`, /other:go or the /demo:scan workflow.',
    ),
  };
  expect(await findingsOf(files)).toEqual([]);
});
