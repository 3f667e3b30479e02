import { expect, test } from 'vitest';
import { manifestWith, marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { adviceOf, findingsOf, lintPlugin, PAGE } from '../../support/lint.ts';

const ADD = '/plugin marketplace add';
const readme = (lines, files) => ({
  ...skill(),
  ...marketplaceOf({ name: 'demo', source: './' }),
  'README.md': `\`\`\`\n${lines}\n\`\`\`\n`,
  ...files,
});
const DECLARED = manifestWith({ repository: 'https://github.com/acme/kit' });

test('names the marketplace, at each place', async () => {
  expect(await findingsOf(readme(`${ADD} acme/kit\n/plugin install demo@acme\n/plugin install demo@acme`))).toEqual([
    'README.md:3:17 warning wrong-install-command: the marketplace is named "tools", not "acme"',
    'README.md:4:17 warning wrong-install-command: the marketplace is named "tools", not "acme"',
  ]);
});

test.each([
  ['claude plugin install --scope project demo@acme', 'is named "tools", not "acme"', '"demo@tools"'],
  ['/plugin i tools@demo', 'is named "tools", not "demo"', '"demo@tools"'],
  [`${ADD} acme/demo\n/plugin install kit@acme`, 'is named "tools", not "acme"', '"demo@tools"'],
  [`${ADD} acme/demo\n/plugin install kit@tools`, 'lists no plugin "kit"', 'did you mean "demo"?'],
  ['/plugin install Demo', 'lists no plugin "Demo"', 'did you mean "demo"?'],
  ['/plugin install tools', 'lists no plugin "tools"', 'did you mean "demo"?'],
  ['/plugin install demo@acme/kit', 'not a repository after the "@"', 'install demo@tools'],
  ['/plugin install https://github.com/acme/demo', 'not a path or a repository', 'install demo@tools'],
  ['claude plugin install .', 'not a path or a repository', 'install <plugin>@tools'],
  ['claude plugins add demo', 'no "plugin add" command', 'install demo@tools'],
])('finds %j', async (lines, message, help) => {
  expect((await lintPlugin(readme(lines))).findings).toMatchObject([
    { severity: 'warning', message: expect.stringContaining(message), help: expect.stringContaining(help) },
  ]);
});

test('the name in plugin.json is not the one to install by', async () => {
  const { findings } = await lintPlugin(readme('/plugin install demo', marketplaceOf({ name: 'kit', source: './' })));
  expect(findings.filter(({ file }) => file === 'README.md')).toMatchObject([{ help: 'did you mean "kit"?' }]);
});

test.each([
  [`${ADD} acme/all\n/plugin install demo@central`, DECLARED],
  [`${ADD} acme/kit\n${ADD} acme/all\n/plugin install demo@central`],
  ['# In Cursor\n/plugin install acme/demo'],
])('may be meant: %j', async (lines, files) => {
  expect((await lintPlugin(readme(lines, files))).findings).toMatchObject([{ severity: 'info' }]);
});

test.each([
  [`${ADD} acme/demo\n/plugin install demo@tools\n/plugin install demo`],
  ['/plugin install demo@claude-plugins-official'],
  ['/plugin install linter\n/plugin install linter@central'],
  ['/plugin install <name>@tools\n/plugin install plugin-name@tools\n/plugin install demo@<market>'],
  ['cursor plugin install acme/demo\n/plugins install https://example.com/demo'],
  [`${ADD} acme/central\n/plugin install demo@central`, DECLARED],
  ['/plugin install demo@acme', { '.claude-plugin/marketplace.json': undefined }],
  ['/plugin install linter@demo'],
  [`${ADD} acme/other\n/plugin install linter@central`],
  [`${ADD} anthropics/central\n/plugin install demo@central`],
])('leaves alone %j', async (lines, files) => {
  expect(await findingsOf(readme(lines, files))).toEqual([]);
});

test('a former name in "renames" still installs', async () => {
  const [[path, market]] = Object.entries(marketplaceOf({ name: 'demo', source: './' }));
  expect(
    await findingsOf(
      readme(`${ADD} acme/demo\n/plugin install kit@tools`, { [path]: { ...market, renames: { kit: 'demo' } } }),
    ),
  ).toEqual([]);
});

test("a plugin's README goes by the marketplace that the root's adds", async () => {
  const files = {
    '.claude-plugin/plugin.json': undefined,
    ...marketplaceOf({ name: 'demo', source: './demo' }),
    'README.md': `\`${ADD} acme/kit\``,
    'demo/readme.md': 'Run /plugin install demo@kit.',
    'demo/skills/ship/SKILL.md': PAGE,
  };
  expect(await findingsOf(files)).toEqual([
    'demo/readme.md:1:21 warning wrong-install-command: the marketplace is named "tools", not "kit"',
  ]);
});

test('a step in a comment is not shown to users', async () => {
  expect(await findingsOf(readme('', { 'README.md': '<!-- /plugin install demo@acme -->' }))).toEqual([]);
});

test.each(['README.zh-CN.md', 'docs/installation.md', 'scripts/install.sh'])('reads %s too', async (path) => {
  expect(await findingsOf(readme('', { [path]: 'claude plugin install kit@tools\n' }))).toEqual([
    `${path}:1:23 warning wrong-install-command: the marketplace lists no plugin "kit"`,
  ]);
});

test('among several plugins, none is guessed', async () => {
  const market = marketplaceOf(
    { name: 'demo', source: './' },
    { name: 'notes', source: { source: 'npm', package: 'a' } },
  );
  expect(await adviceOf(readme(`${ADD} acme/demo\n/plugin install kit@tools`, market))).toEqual([
    'list it, or correct the name',
  ]);
});

test('among several plugins, an unknown one from an unknown marketplace may be a dependency', async () => {
  const two = marketplaceOf(
    { name: 'demo', source: './' },
    { name: 'notes', source: { source: 'github', repo: 'a/b' } },
  );
  const lines = `${ADD} acme/kit\n/plugin install linter@elsewhere`;
  expect(await findingsOf(readme(lines, { ...DECLARED, ...two }))).toEqual([]);
});
