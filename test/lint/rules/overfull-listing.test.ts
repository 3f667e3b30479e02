import { expect, test } from 'vitest';
import { markdown } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

const wordySkills = (count, fields = '') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      `skills/s${i}/SKILL.md`,
      markdown(`description: ${`s${i}`.padEnd(1000, 'x')}\n${fields}`),
    ]),
  );

test('one skill more than fits', async () => {
  const files = wordySkills(24);
  expect(await findingsOf(files)).toEqual([
    '.claude-plugin/plugin.json:1:1 warning overfull-listing: the listing of 24 skills takes 24,302 characters; Claude Code has room for about 23,600',
  ]);
});

test('clean: as many as fit', async () => {
  const files = wordySkills(23);
  expect(await findingsOf(files)).toEqual([]);
});

test('clean: skills that are not listed', async () => {
  const files = wordySkills(40, 'disable-model-invocation: true');
  expect(await findingsOf(files)).toEqual([]);
});
