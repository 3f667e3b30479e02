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
const IGNORED = 'info unknown-field: "args" is not a field of skills, so it is ignored';

test('a field in four files is one finding, and in three it is three', async () => {
  expect(await findingsOf(FOUR)).toEqual([`skills/a/SKILL.md:3:1 ${IGNORED}, here and in 3 more places`]);
  expect(await findingsOf(skills({ a: 0, b: 0, c: 0 }))).toHaveLength(3);
});

test('a message that ends in "here" does not say it twice', async () => {
  const manifests = ['a', 'b', 'c', 'd'].map((name) => [
    `plugins/${name}/.claude-plugin/plugin.json`,
    { name, category: 'tools' },
  ]);
  const { findings } = await lintPlugin(Object.fromEntries(manifests), { rules: ['ignored-manifest-field'] });
  expect(findings.map(({ message }) => message)).toEqual([
    'the host ignores the field "category" here and in 3 more places',
  ]);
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

test('dead links fold file by file, and the help names the lines', async () => {
  const links = (names) => [...names].map((name) => `See [it](./${name}.md).\n`).join('');
  const { findings } = await lintPlugin({
    'skills/a/SKILL.md': markdown('description: Ships it.', links('abcd')),
    'skills/b/SKILL.md': markdown('description: Tags it.', links('e')),
  });
  expect(findings).toMatchObject([
    {
      message: 'the linked file "./a.md" does not exist, and likewise in 3 more places',
      help: expect.stringMatching(/; see also line 5, line 6, line 7$/),
    },
    { message: 'the linked file "./e.md" does not exist' },
  ]);
});

test('a way of naming skills is one finding, which names ten more of them', async () => {
  const files = [...'abcdefghijkl'].map((id) => [
    `skills/${id}/SKILL.md`,
    markdown(`name: Part ${id}\ndescription: Ships part ${id}${id}.`, LINE),
  ]);
  expect((await lintPlugin(Object.fromEntries(files))).findings).toMatchObject([
    {
      message: 'the name "Part a" is not in lower-case kebab case, and likewise in 11 more places',
      help: expect.stringMatching(/; see also skills\/b\/SKILL.md:2, .*, skills\/k\/SKILL.md:2, …$/),
    },
  ]);
});

test('copies of a skill share their warnings, and a namesake keeps its own', async () => {
  const files = { ...skills({ a: 21_000 }), '.claude/skills/a/SKILL.md': skills({ a: 21_000 })['skills/a/SKILL.md'] };
  const long = async (all) => (await lintPlugin(all)).findings.filter(({ rule }) => rule === 'long-skill');
  expect(await long(files)).toMatchObject([{ help: expect.stringMatching(/; likewise in skills\/a\/SKILL.md:\d+$/) }]);
  expect(await long({ ...files, ...skills({ a: 22_000 }) })).toHaveLength(2);
});

test("the dead links of a skill's pages fold together", async () => {
  const names = [...'abcd'];
  const pages = names.map((name) => [`skills/ship/${name}.md`, 'See [it](./gone.md).\n']);
  const skill = markdown('description: Ships it.', names.map((name) => `[${name}](${name}.md)`).join(' '));
  expect(await findingsOf({ 'skills/ship/SKILL.md': skill, ...Object.fromEntries(pages) })).toEqual([
    expect.stringContaining('likewise in 3 more places'),
  ]);
});
