import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('one character past the default', async () => {
  const files = { [SKILL]: described('').padEnd(12_001, 'x') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 warning long-skill: the skill has 12,001 characters; the limit is 12,000',
  ]);
});

test('a limit from config', async () => {
  const files = { [SKILL]: described(''), 'config.json': { limits: { skill_chars: 40 } } };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 warning long-skill: the skill has 55 characters; the limit is 40',
  ]);
});

test('many short lines', async () => {
  const files = { [SKILL]: described('', 'Go.\n'.repeat(498).trim()) };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:1:1 info long-skill: the skill has 501 lines; the limit is 500',
  ]);
});

test('clean: characters are not bytes, and CRLF is one', async () => {
  const files = { [SKILL]: described('').padEnd(12_000, '漢').replaceAll('\n', '\r\n') };
  expect(await findingsOf(files)).toEqual([]);
});

test('exactly at each limit is clean', async () => {
  const head = '---\ndescription: Ships a release.\n---\n';
  const files = {
    'skills/a/SKILL.md': `${head}😀`.padEnd(12_001, 'x'),
    'skills/b/SKILL.md': head + 'Go.\n'.repeat(497),
  };
  expect(await findingsOf(files)).toEqual([]);
});
