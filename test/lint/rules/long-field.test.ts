import { expect, test } from 'vitest';
import { markdown, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('one character past each limit', async () => {
  const files = {
    [`skills/${'a'.repeat(65)}/SKILL.md`]: markdown(
      `name: ${'a'.repeat(65)}\ndescription: ${'x'.repeat(1025)}\ncompatibility: ${'x'.repeat(501)}`,
    ),
  };
  expect(await findingsOf(files)).toEqual([
    'skills/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/SKILL.md:2:7 warning long-field: name has 65 characters; the limit is 64',
    'skills/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/SKILL.md:3:14 warning long-field: description has 1,025 characters; the limit is 1,024',
    'skills/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/SKILL.md:4:16 warning long-field: compatibility has 501 characters; the limit is 500',
  ]);
});

test('clean: characters are not bytes, and agents have no limit', async () => {
  const files = {
    [SKILL]: markdown(`description: ${'漢'.repeat(1000)}${'🚀'.repeat(24)}`),
    'agents/a.md': markdown(`description: ${'x'.repeat(2000)}`),
  };
  expect(await findingsOf(files)).toEqual([]);
});
