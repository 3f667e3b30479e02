import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

const HEAD = '---\ndescription: Ships a release.\n---\n';

test.each([
  [HEAD.padEnd(12_001, 'x'), '4:11963 info', '12,001 characters; the limit is 12,000'],
  [HEAD.padEnd(20_000, 'x'), '4:11963 info', '20,000 characters; the limit is 12,000'],
  [`${HEAD}😀`.padEnd(20_002, 'x'), '4:19964 info', '20,001 characters; the limit is 20,000'],
  [HEAD + 'x'.repeat(20_000), '4:19963 info', '20,038 characters; the limit is 20,000'],
  [HEAD + 'x'.repeat(20_001), '4:19963 warning', '20,039 characters; the limit is 20,000'],
])('points to where a default limit falls, case %#', async (text, place, count) => {
  expect(await findingsOf({ [SKILL]: text })).toEqual([`${SKILL}:${place} long-skill: the skill has ${count}`]);
});

test('a higher limit from config replaces both defaults', async () => {
  const files = { [SKILL]: HEAD.padEnd(25_000, 'x'), 'config.json': { limits: { skill_chars: 25_000 } } };
  expect(await findingsOf(files)).toEqual([]);
});

test('a limit from config', async () => {
  const files = { [SKILL]: described(''), 'config.json': { limits: { skill_chars: 40 } } };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:3 warning long-skill: the skill has 55 characters; the limit is 40',
  ]);
});

test('many short lines', async () => {
  const files = { [SKILL]: described('', 'Go.\n'.repeat(498).trim()) };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:501:1 info long-skill: the skill has 501 lines; the limit is 500',
  ]);
});

test('clean: characters are not bytes, and CRLF is one', async () => {
  const files = { [SKILL]: described('').padEnd(12_000, '漢').replaceAll('\n', '\r\n') };
  expect(await findingsOf(files)).toEqual([]);
});

test('exactly at each limit is clean', async () => {
  const files = {
    'skills/a/SKILL.md': `${HEAD}😀`.padEnd(12_001, 'x'),
    'skills/b/SKILL.md': HEAD.replace('Ships', 'Tags') + 'Go.\n'.repeat(497),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('the help says what a compaction cuts, which is counted from the body', async () => {
  const helpOn = async (length) =>
    (await lintPlugin({ [SKILL]: `${HEAD}${`${'x'.repeat(99)}\n`.repeat(200)}`.padEnd(length, 'x') })).findings[0].help;
  expect(await helpOn(25_000)).toMatch(
    /^once a conversation is compacted, the model loses the text from about line 204 on; move/,
  );
  expect(await helpOn(0)).toMatch(/^move/);
});

test('a skill with a licence of its own is INFO among others, and a WARNING alone', async () => {
  const files = { [SKILL]: described('license: See LICENSE.txt').padEnd(21_000, 'x') };
  const others = {
    'skills/a/SKILL.md': HEAD.replace('Ships', 'Tags'),
    'skills/b/SKILL.md': HEAD.replace('Ships a', 'Drafts notes on one'),
  };
  expect(await severitiesOf({ ...files, ...others })).toEqual(['info long-skill']);
  expect(await severitiesOf(files)).toEqual(['warning long-skill']);
});
