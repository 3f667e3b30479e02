import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manifestWith, marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { folder, writeFiles } from '../../support/folder.ts';
import { findingsOf, lintFolder, lintPlugin, PAGE } from '../../support/lint.ts';

const adding = (source, files) => ({
  ...skill(),
  'README.md': `Run \`/plugin marketplace add ${source}\`.\n`,
  ...files,
});
const IN_FOLDER = {
  '.claude-plugin/plugin.json': undefined,
  'skills/ship/SKILL.md': undefined,
  'plugin/.claude-plugin/plugin.json': { name: 'demo' },
  'plugin/skills/ship/SKILL.md': PAGE,
};

test.each([
  ['acme/demo'],
  ['https://github.com/acme/Demo.git#v1'],
  ['git@github.com:acme/claude-demo-plugin.git'],
  ['./'],
  ['~/code/demo'],
  ['acme/kit', manifestWith({ repository: 'https://github.com/acme/kit' })],
  ['acme/demo', IN_FOLDER],
])('finds %s', async (source, files) => {
  expect(await findingsOf(adding(source, files))).toEqual([
    `README.md:1:30 warning missing-marketplace: "${source}" cannot be added as a marketplace, since it has no marketplace file`,
  ]);
});

test.each([
  ['acme/demo', marketplaceOf({ name: 'demo', source: './' })],
  ['acme/demo-marketplace'],
  ['your-name/demo'],
  ['<owner>/demo'],
  ['./demo', IN_FOLDER],
  ['/path/to/demo'],
  ['acme/docs', manifestWith({ homepage: 'https://example.com/acme/docs' })],
])('leaves alone %s', async (source, files) => {
  expect(await findingsOf(adding(source, files))).toEqual([]);
});

test.each([
  ['Once published, run `/plugin marketplace add acme/demo`.', ['info']],
  ['## Copilot\n\n```\n/plugin marketplace add acme/demo\n```', ['info']],
  ['Run `/plugin install demo`.', ['info']],
  ['Run `/plugin marketplace add acme/all`, then `/plugin install demo`.', []],
  ['Run `codex plugin marketplace add acme/demo`.', []],
  ['<!-- /plugin marketplace add acme/demo -->', []],
])('%j gives %j', async (text, severities) => {
  const { findings } = await lintPlugin({ ...skill(), 'README.md': text });
  expect(findings.map(({ severity }) => severity)).toEqual(severities);
});

test.each([
  [{}, 0],
  [{ 'plugin/.git': 'gitdir: elsewhere' }, 1],
])('a marketplace above the root counts, within one repository: %j', async (files, count) => {
  const root = folder({
    ...IN_FOLDER,
    ...marketplaceOf({ name: 'demo', source: './plugin' }),
    'plugin/README.md': '`claude plugin marketplace add acme/demo`',
    ...files,
  });
  expect((await lintFolder(join(root, 'plugin'))).findings).toHaveLength(count);
});

const MARKET = marketplaceOf({ name: 'demo', source: './' });
const AT_TOP = { 'marketplace.json': MARKET['.claude-plugin/marketplace.json'] };

test('a marketplace at the top of the root', async () => {
  expect(await findingsOf({ ...skill(), ...AT_TOP })).toEqual([
    'marketplace.json:1:1 warning missing-marketplace: Claude Code does not find a marketplace here when it adds the repository',
  ]);
});

test.each([
  ['a copy', { ...AT_TOP, ...MARKET }],
  ["another program's file", { 'marketplace.json': { name: 'shop', items: [] } }],
  ['a file with no name', { 'marketplace.json': { plugins: [{ id: 1 }] } }],
  [
    'a list beside bare skills',
    { ...AT_TOP, '.claude-plugin/plugin.json': undefined, 'skills/ship/SKILL.md': undefined, 'ship/SKILL.md': PAGE },
  ],
])('leaves alone %s at the top', async (_, files) => {
  expect(await findingsOf({ ...skill(), ...files })).toEqual([]);
});

test.each([
  '/plugin install demo --marketplace acme/demo',
  '{ "extraKnownMarketplaces": { "tools": { "source": { "source": "github", "repo": "acme/demo" } } } }',
])('another way to add it: %s', async (line) => {
  const { findings } = await lintPlugin({ ...skill(), 'README.md': `${line}\n` });
  expect(findings).toMatchObject([{ rule: 'missing-marketplace', severity: 'warning' }]);
});

test("the root's folder is named as its repository is", async () => {
  const root = join(folder(), 'kit');
  writeFiles(root, adding('acme/kit', manifestWith({})));
  expect((await lintFolder(root)).findings).toMatchObject([{ rule: 'missing-marketplace' }]);
});
