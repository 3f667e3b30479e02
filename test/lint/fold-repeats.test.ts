import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { markdown } from '../support/documents.ts';
import { findingsOf, linesOf, lintPlugin } from '../support/lint.ts';

const LINE = 'Tag the release and tell the whole team about it.\n';
const skills = (lengths) =>
  Object.fromEntries(
    Object.entries(lengths).map(([name, length]) => [
      `skills/${name}/SKILL.md`,
      markdown(`description: Ships part ${name}${name}.\nargs: x`, '').slice(0, -1).padEnd(length, LINE),
    ]),
  );
const FOUR = skills({ a: 0, b: 0, c: 0, d: 0 });
const IGNORED = 'warning unknown-field: "args" is not a field of skills, so it is ignored';

test('a field in four files is one finding, and in three it is three', async () => {
  expect(await findingsOf(FOUR)).toEqual([`skills/a/SKILL.md:3:1 ${IGNORED}, here and in 3 more places`]);
  expect(await findingsOf(skills({ a: 0, b: 0, c: 0 }))).toHaveLength(3);
});

test('a run on one skill still has its finding', async () => {
  expect(await findingsOf(FOUR, { skill: 'd' })).toEqual([`skills/d/SKILL.md:3:1 ${IGNORED}`]);
});

test('the known findings of the first release excuse each use and each long skill, but not a new use', async () => {
  const known = readFileSync(new URL('../fixtures/v1/known-long-skills.json', import.meta.url), 'utf8');
  const report = await lintPlugin({
    ...skills({ a: 13_000, b: 21_500, c: 0, d: 0, e: 0 }),
    '.skillgate-known.json': known,
  });
  expect([linesOf(report), report.known, report.notes]).toEqual([[`skills/e/SKILL.md:3:1 ${IGNORED}`], 6, []]);
});
