import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { marketplaceOf } from '../../eval/lint/examples.ts';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { linesOf, lintFolder, lintPlugin, pluginFolder } from '../support/lint.ts';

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
  ['skills of any name', skills('tools/test', 'tools/email-draft', 'tools/backup', 'tools/template'), [0, 0, 4]],
  ['skills under any subject', skills('web/a', 'templates/b', 'build/c', 'old/d', 'third-party/e'), [0, 0, 5]],
])('checks %s', async (_, files, counts) => {
  const report = await lintFolder(folder(files));
  const { marketplaces, plugins, skills: checked } = report.checked;
  expect([[marketplaces, plugins, checked], linesOf(report), report.unchecked]).toEqual([counts, [], undefined]);
});

test.each([
  ['tests/fixtures/bad/SKILL.md', 'in a folder of tests, examples or templates'],
  ['examples/p/.claude-plugin/plugin.json', 'in a folder of tests, examples or templates'],
  ['vendor/acme/tag/SKILL.md', 'an installed or built copy'],
  ['.claude/plugins/cache/m/p/.claude-plugin/plugin.json', 'an installed or built copy'],
  ['other/skills/tag/SKILL.md', 'in another repository; lint that as a root'],
  ['.cursor/skills/tag/SKILL.md', "in another program's hidden folder"],
  ['plugins/a/skills/ship/parts/tag/SKILL.md', 'a file of another skill'],
  ['docs/ja-JP/skills/ship/SKILL.md', 'a copy or translation of one that was checked'],
  ['docs/ja-JP/skills/gone/SKILL.md', 'a page of documentation'],
  ['.agents/skills/ship/SKILL.md', 'a copy or translation of one that was checked'],
  ['skill-template/SKILL.md', 'in a folder of tests, examples or templates'],
  ['other/SKILL.md', 'in another repository; lint that as a root'],
])('a broken %s is named, and fails nothing', async (file, reason) => {
  const report = await lintFolder(folder({ ...SHIPPED, 'other/.git': 'gitdir: x', [file]: '---\n"' }));
  expect([report.verdict, report.unchecked]).toEqual(['pass', [{ file, reason }]]);
});

test('a collection still leaves out its fixtures', async () => {
  const { unchecked } = await lintFolder(folder(skills('web/a', 'tests/fixtures/b')));
  expect(unchecked.map(({ file }) => file)).toEqual(['tests/fixtures/b/SKILL.md']);
});

test.each([
  ['no marketplace', {}],
  ['an entry for the root', marketplaceOf({ name: 'demo', source: './' })],
  ['an entry for the link', marketplaceOf({ name: 'demo', source: './plugins/x' })],
  ['an entry for each', marketplaceOf({ name: 'demo', source: './' }, { name: 'demo', source: './plugins/x' })],
])('a link to the plugin brings no second finding, with %s', async (_, files) => {
  const { findings } = await lintPlugin({ ...files, 'plugins/x': '-> ..', 'skills/a/SKILL.md': page('#1') });
  expect(findings.flatMap(({ file, rule }) => (rule === 'invalid-marketplace' ? [] : file))).toEqual([
    'skills/a/SKILL.md',
  ]);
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
    ['ship/SKILL.md:1:1 warning misplaced-component: Claude Code does not load this file from here'],
  ]);
});

test('a nested marketplace whose sources are written from the root has one finding', async () => {
  const market = marketIn('more', { name: 'a', source: './a' }, { name: 'b', source: './b' });
  const { findings } = await lintFolder(folder({ ...market, ...skills('a', 'b') }));
  expect(findings.map(({ message }) => message)).toEqual([
    '2 sources are written from the root, but Claude Code reads sources from more/',
  ]);
});

test('a skill that is loaded through a link is not left out', async () => {
  const root = folder(skills('.agents/skills/tag', '.claude/skills/ship'));
  symlinkSync('../../.agents/skills/tag', join(root, '.claude/skills/tag'));
  const { checked, unchecked } = await lintFolder(root);
  expect([checked.skills, unchecked]).toEqual([2, undefined]);
});

test('a lone SKILL.md with no front matter is a page, and one among skills is a broken skill', async () => {
  const files = { ...SHIPPED, 'setup/SKILL.md': '# Setup\n', 'more/a/SKILL.md': '# A\n', ...skills('more/b') };
  const { findings, unchecked } = await lintFolder(folder(files));
  expect([findings.map(({ file }) => file), unchecked]).toEqual([
    ['more/a/SKILL.md'],
    [{ file: 'setup/SKILL.md', reason: 'a page of documentation' }],
  ]);
});

test('a marketplace in plugins/ gives the plugins beside it their entries', async () => {
  const market = marketIn('plugins', { name: 'p', source: './p' });
  const report = await lintFolder(
    folder({ ...market, ...manifest('plugins/p', 'p'), ...skills('plugins/p/skills/a') }),
  );
  expect([report.checked.plugins, linesOf(report)]).toEqual([1, []]);
});

test('the console says what was left out', async () => {
  const { stderr } = await cli([], { cwd: folder({ ...SHIPPED, ...skills('tests/a', 'tests/b') }) });
  expect(stderr).toContain('Left out tests/a/SKILL.md and 1 more: in a folder of tests, examples or templates');
});

test('a root with only samples says so', async () => {
  await expect(lintFolder(folder(skills('examples/a/tag')))).rejects.toThrow(
    'examples/a/tag/SKILL.md is in a folder of tests, examples or templates',
  );
});

test('a README that is not text is listed, and changes no verdict', async () => {
  const report = await lintPlugin({ ...skills('skills/a'), 'README.md': '[a](gone.md)\0' });
  expect([report.verdict, report.unchecked]).toEqual([
    'pass',
    [{ file: 'README.md', reason: expect.stringContaining('binary'), shipped: true }],
  ]);
});

const running = (script) => ({
  'hooks/hooks.json': {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'node "${CLAUDE_PLUGIN_ROOT}/hooks/a.js"' }] }] },
  },
  'hooks/a.js': script,
});
const padded = (length) => '//'.padEnd(length, '-');

test("a hook's script that is too long to trace is listed, but not one at the limit or one that no hook runs", async () => {
  const long = await lintPlugin(running(padded(256 * 1024 + 1)));
  expect([long.verdict, long.unchecked]).toEqual([
    'pass',
    [{ file: 'hooks/a.js', reason: expect.stringContaining('too long to trace'), shipped: true }],
  ]);
  const other = { ...skills('skills/a'), 'skills/a/scripts/b.js': padded(300_000) };
  expect((await lintPlugin({ ...running(padded(256 * 1024)), ...other })).unchecked).toBeUndefined();
});

test.each([
  ['junit', /<skipped message="too long to trace/],
  ['sarif', /"text": "SKIPPED hooks\/a.js: too long to trace/],
])('%s has that script among its skips, and no fixture', async (format, skip) => {
  const cwd = pluginFolder({ ...running(padded(256 * 1024 + 1)), ...skills('tests/a') });
  const { code, stdout } = await cli(['--format', format], { cwd });
  expect([code, stdout, stdout.includes('SKIPPED tests/a')]).toEqual([0, expect.stringMatching(skip), false]);
});

test('a hook that takes too many steps to trace is listed', async () => {
  const steps = Array.from({ length: 6 }, (_, i) => `function f${i}(a) { ${`f${i + 1}([a]);`.repeat(20)} }`);
  const { unchecked } = await lintPlugin(running(`${steps.join('\n')}\nfunction f6(a) { console.log(a); }\nf0(1);`));
  expect(unchecked).toEqual([
    { file: 'hooks/hooks.json', reason: expect.stringContaining('too many steps'), shipped: true },
  ]);
});

test.each([
  [
    'a second manifest of one name',
    { ...manifest('p', 'p'), ...manifest('more/q', 'p') },
    'more/q/.claude-plugin/plugin.json',
    'a copy',
  ],
  ['a dead link', { ...SHIPPED, 'more/a/SKILL.md': '-> gone.md' }, 'more/a/SKILL.md', 'a link'],
])('%s is left out', async (_, files, file, reason) => {
  expect((await lintFolder(folder(files))).unchecked).toEqual([{ file, reason: expect.stringContaining(reason) }]);
});

test.each([
  ['a skill that cannot be read', { ...SHIPPED, 'more/a/SKILL.md': '\0' }, 'unreadable-file'],
  [
    'a lone skill with no front matter in skills/',
    { ...SHIPPED, 'more/skills/a/SKILL.md': '# A\n' },
    'missing-description',
  ],
  ['the only skill, with no front matter', { 'more/a/SKILL.md': '# A\n' }, 'missing-description'],
  ['a manifest that cannot be read', { '.claude-plugin/plugin.json': '\0' }, 'unreadable-file'],
])('%s is checked', async (_, files, rule) => {
  const { findings, unchecked } = await lintFolder(folder(files));
  expect([findings.map((each) => each.rule), unchecked]).toEqual([[rule], undefined]);
});

test.each([
  ['far from the skills that it has', skills('skills/a', 'tools/more/b'), []],
  ['with no description', { 'a/SKILL.md': '---\nname: a\n---\n' }, ['missing-description']],
])('a plugin does not miss a skill %s', async (_, files, rules) => {
  expect((await lintPlugin(files)).findings.map(({ rule }) => rule)).toEqual(rules);
});

test('a plugin that two marketplaces list keeps both entries', async () => {
  const { findings } = await lintFolder(
    folder({
      ...marketplaceOf({ name: 'a', source: './plugins/a', version: '2.0.0' }),
      'plugins/.claude-plugin/marketplace.json': {
        name: 'more',
        owner: { name: 'A' },
        plugins: [{ name: 'a', source: './a' }],
      },
      'plugins/a/.claude-plugin/plugin.json': { name: 'a', version: '1.0.0' },
    }),
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['mismatched-marketplace-entry']);
});

test('a listed plugin whose manifest cannot be read is loaded once', async () => {
  const { checked } = await lintFolder(folder({ ...SHIPPED, 'plugins/a/.claude-plugin/plugin.json': '\0' }));
  expect(checked.plugins).toBe(1);
});
