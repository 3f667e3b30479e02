import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('points at the later key', async () => {
  const files = { [SKILL]: described('description: Tags a release.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 warning duplicate-field: "description" is given again, so its earlier value is lost',
  ]);
});

test('a nested key', async () => {
  const files = { [SKILL]: described('metadata:\n  a: x\n  a: y') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:5:3 warning duplicate-field: "a" is given again, so its earlier value is lost',
  ]);
});

test('clean: one key at two levels', async () => {
  const files = { [SKILL]: described('metadata:\n  description: x') };
  expect(await findingsOf(files)).toEqual([]);
});
