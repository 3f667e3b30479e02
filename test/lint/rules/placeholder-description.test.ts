import { expect, test } from 'vitest';
import { described, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  'TODO',
  'todo: write this',
  'TODO add a description',
  'Ships a release. TODO: say when.',
  'Ships (TODO).',
  'Use when TODO',
  'TBD',
  '[TODO: explain the skill]',
  '<what it does>',
  'Lorem ipsum dolor sit amet.',
  'Replace with description of the skill.',
  'Your description here',
])('%s is a placeholder', async (text) => {
  expect(await findingsOf({ [SKILL]: markdown(`description: "${text}"`) })).toEqual([
    expect.stringMatching(/^skills\/ship\/SKILL.md:2:\d+ warning placeholder-description: /),
  ]);
});

test('in when_to_use', async () => {
  const files = { [SKILL]: described('when_to_use: FIXME') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:14 warning placeholder-description: when_to_use still holds the placeholder "FIXME"',
  ]);
});

test.each([
  'Lists TODO and FIXME comments.',
  'Todo list manager.',
  'TODO comments are listed by owner.',
  'Finds each TODO.',
  'Finds `TODO:` markers.',
  'Finds markers (TODO, FIXME).',
  'Description writer for pull requests.',
])('%s is none', async (text) => {
  expect(await findingsOf({ [SKILL]: markdown(`description: "${text}"`) })).toEqual([]);
});
