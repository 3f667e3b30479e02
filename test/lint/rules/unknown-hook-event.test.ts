import { expect, test } from 'vitest';
import { hook, skillWith } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

test.each([
  [
    'a slip',
    hook('true', 'PreTooluUse'),
    [
      'hooks/hooks.json:3:5 warning unknown-hook-event: "PreTooluUse" is not a known hook event, so its hooks never run',
    ],
  ],
  [
    'the wrong letter case is critical',
    hook('true', 'stop'),
    ['hooks/hooks.json:3:5 critical unknown-hook-event: "stop" is not a known hook event, so its hooks never run'],
  ],
  [
    'in front matter',
    skillWith('hooks:\n  OnSave: []'),
    ['skills/ship/SKILL.md:4:3 warning unknown-hook-event: "OnSave" is not a known hook event, so its hooks never run'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['a recent event', hook('true', 'PreSkillShellCommand')],
  ['a note among the events', { 'hooks/hooks.json': { hooks: { $comment: 'none yet' } } }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('the letter case is not fixed when that would repeat a key', async () => {
  const { findings } = await lintPlugin({ 'hooks/hooks.json': { hooks: { Stop: [], stop: [], setup: [] } } });
  expect(findings.map(({ fixable }) => fixable)).toEqual([false, true]);
});
