import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('too long', async () => {
  const files = { [SKILL]: described(`license: ${'x'.repeat(70_000)}`) };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 critical oversized-front-matter: the front matter was not read: it has 70,040 characters; the limit is 65,536',
    'skills/ship/SKILL.md:3:19967 info long-skill: the skill has 70,065 characters; the limit is 20,000',
  ]);
});

test('20,000 levels of brackets', async () => {
  const files = { [SKILL]: described(`metadata: ${'['.repeat(20_000)}`) };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:111 critical oversized-front-matter: the front matter was not read: nesting is deeper than the limit of 100',
    'skills/ship/SKILL.md:3:19967 info long-skill: the skill has 20,066 characters; the limit is 20,000',
  ]);
});

test('20,000 levels of lists', async () => {
  const files = { [SKILL]: described(`metadata:\n${'- '.repeat(20_000)}x`) };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:201 critical oversized-front-matter: the front matter was not read: nesting is deeper than the limit of 100',
    'skills/ship/SKILL.md:4:19957 info long-skill: the skill has 40,067 characters; the limit is 20,000',
  ]);
});

test('aliases that multiply', async () => {
  const files = {
    [SKILL]: described(
      ['a0: &a0 [x]', ...Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`)].join(
        '\n',
      ),
    ),
  };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:7:15 critical oversized-front-matter: the front matter was not read: aliases expand more often than the limit of 100',
  ]);
});

test('clean: ordinary nesting', async () => {
  const files = { [SKILL]: described(`metadata:\n  a: ${'['.repeat(50)}${']'.repeat(50)}`) };
  expect(await findingsOf(files)).toEqual([]);
});
