import { expect, test } from 'vitest';
import { markdown } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

const FIRST = 'description: Deploys a service. Use when the user asks to deploy or ship.';
const beside = (path, fields, first = 'skills/deploy/SKILL.md') => ({
  [first]: markdown(FIRST),
  [path]: markdown(fields),
});
const UNDO = 'skills/undo/SKILL.md';

test.each([
  [beside(UNDO, FIRST), `${UNDO}:2:14 warning`, 'is'],
  [
    beside(UNDO, 'description: Use this skill whenever you want to ship or deploy services'),
    `${UNDO}:2:14 warning`,
    'says',
  ],
  [beside('agents/undo.md', FIRST, 'agents/deploy.md'), 'agents/undo.md:2:14 warning', 'is'],
])('finds case %#', async (files, place, verb) => {
  expect(await findingsOf(files)).toEqual([
    `${place} duplicate-description: the description ${verb} the same as that of "deploy"`,
  ]);
});

test.each([
  ['one telling word', beside(UNDO, FIRST.replace('service', 'website'))],
  ['when_to_use', beside(UNDO, `${FIRST}\nwhen_to_use: After a failure.`)],
  ['a skill that the model does not choose', beside(UNDO, `${FIRST}\ndisable-model-invocation: true`)],
  ['a command for a skill', beside('commands/go.md', FIRST)],
  ['two commands', beside('commands/undo.md', FIRST, 'commands/deploy.md')],
  ['a collection', { '.claude-plugin/plugin.json': undefined, ...beside('b/SKILL.md', FIRST, 'a/SKILL.md') }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('variants for two models are INFO', async () => {
  const agent = (model) => `---\ndescription: Reviews a change.\nmodel: ${model}\n---\nReview it.\n`;
  expect(await findingsOf({ 'agents/deep.md': agent('opus'), 'agents/quick.md': agent('haiku') })).toEqual([
    expect.stringContaining('info duplicate-description'),
  ]);
});
