import { expect, test } from 'vitest';
import { marketplaceOf } from '../../eval/lint/examples.ts';
import { folder } from '../support/folder.ts';
import { linesOf, lintFolder, lintPlugin } from '../support/lint.ts';

const page = (job) => `---\ndescription: Does the job called ${job}.\n---\nGo.\n`;
const skills = (...folders) => Object.fromEntries(folders.map((path) => [`${path}/SKILL.md`, page(path)]));
const manifest = (path, name) => ({ [`${path}/.claude-plugin/plugin.json`]: { name } });
const marketIn = (path, ...entries) => ({
  [`${path}/.claude-plugin/marketplace.json`]: Object.values(marketplaceOf(...entries))[0],
});
const SHIPPED = { ...marketplaceOf({ name: 'a', source: './plugins/a' }), ...skills('plugins/a/skills/ship') };

test.each([
  ['sibling folders beside a plugin', { ...manifest('p', 'p'), ...skills('a', 'b', 'group/c') }, [0, 1, 3]],
  ['skills beside a marketplace', { ...SHIPPED, ...skills('skills/tag') }, [1, 1, 2]],
  ['.agents/skills', skills('.agents/skills/tag'), [0, 0, 1]],
  ["a package's own .claude", skills('packages/web/.claude/skills/tag'), [0, 0, 1]],
  ['.claude/plugins', { ...manifest('.claude/plugins/p', 'p'), ...skills('.claude/plugins/p/skills/tag') }, [0, 1, 1]],
  [
    'a nested marketplace',
    { ...marketIn('market', { name: 'p', source: './p' }), ...skills('market/p/skills/tag') },
    [1, 1, 1],
  ],
  ['two skills that share only a name', skills('web/deploy', 'data/deploy'), [0, 0, 2]],
  ['a skill called test', skills('tools/test'), [0, 0, 1]],
])('checks %s', async (_, files, counts) => {
  const report = await lintFolder(folder(files));
  const { marketplaces, plugins, skills: checked } = report.checked;
  expect([[marketplaces, plugins, checked], linesOf(report), report.unchecked]).toEqual([counts, [], undefined]);
});

test.each([
  ['tests/fixtures/bad/SKILL.md', 'in a folder of tests, examples or templates'],
  ['examples/p/.claude-plugin/plugin.json', 'in a folder of tests, examples or templates'],
  ['drafts/poem/SKILL.md', 'in a folder of drafts or retired work'],
  ['.claude/plugins/cache/m/p/.claude-plugin/plugin.json', 'an installed or built copy'],
  ['other/skills/tag/SKILL.md', 'in another repository; lint that as a root'],
  ['.cursor/skills/tag/SKILL.md', "in another program's hidden folder"],
  ['plugins/a/skills/ship/parts/tag/SKILL.md', 'a file of another skill'],
  ['docs/ja-JP/skills/ship/SKILL.md', 'a copy or translation of one that was checked'],
  ['.agents/skills/ship/SKILL.md', 'a copy or translation of one that was checked'],
])('a broken %s is named, and fails nothing', async (file, reason) => {
  const report = await lintFolder(folder({ ...SHIPPED, 'other/.git': 'gitdir: x', [file]: '---\n"' }));
  expect([report.verdict, report.unchecked]).toEqual(['pass', [{ file, reason }]]);
});

test('a fault in many copies is reported once', async () => {
  const broken = '---\ndescription: Tags a release.\neffort: hihg\n---\nGo.\n';
  const copies = ['.agents/skills', 'a/skills', 'b/skills'].map((path) => [`${path}/tag/SKILL.md`, broken]);
  const { findings, unchecked } = await lintFolder(folder(Object.fromEntries(copies)));
  expect([findings.map(({ file }) => file), unchecked.length]).toEqual([['a/skills/tag/SKILL.md'], 2]);
});

test("skills at a plugin's root are checked, and said not to load", async () => {
  const report = await lintPlugin(skills('ship'));
  expect([report.checked.skills, linesOf(report)]).toEqual([
    1,
    ['ship/SKILL.md:1:1 warning misplaced-component: the host does not load this file from here'],
  ]);
});

test('a nested marketplace whose sources are written from the root has one finding', async () => {
  const market = marketIn('more', { name: 'a', source: './a' }, { name: 'b', source: './b' });
  const { findings } = await lintFolder(folder({ ...market, ...skills('a', 'b') }));
  expect(findings.map(({ message }) => message)).toEqual([
    '2 sources are written from the root, but the host reads sources from more/',
  ]);
});

test('a root with only samples says so', async () => {
  await expect(lintFolder(folder(skills('examples/a/tag')))).rejects.toThrow(
    'examples/a/tag/SKILL.md is in a folder of tests, examples or templates',
  );
});
