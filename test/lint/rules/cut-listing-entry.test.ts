import { expect, test } from 'vitest';
import { markdown, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('two fields that fit only apart', async () => {
  const files = { [SKILL]: markdown(`description: ${'x'.repeat(1000)}\nwhen_to_use: ${'y'.repeat(534)}`) };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:2:14 warning cut-listing-entry: description with when_to_use has 1,537 characters; the limit is 1,536, and the model never sees the rest',
  ]);
});

test('a command', async () => {
  const files = { 'commands/go.md': markdown(`description: ${'x'.repeat(1537)}`) };
  expect(await findingsOf(files)).toEqual([
    'commands/go.md:2:14 warning cut-listing-entry: description has 1,537 characters; the limit is 1,536, and the model never sees the rest',
  ]);
});

test('clean: exactly the limit, or not listed', async () => {
  const files = {
    'commands/a.md': markdown(`description: ${'漢'.repeat(1536)}`),
    'commands/b.md': markdown(`description: ${'x'.repeat(2000)}\ndisable-model-invocation: true`),
  };
  expect(await findingsOf(files)).toEqual([]);
});
