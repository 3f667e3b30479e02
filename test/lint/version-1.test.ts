// The first release took this config, and wrote these known findings for these plugins. Never write them again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { projectRoot } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { lintFolder } from '../support/lint.ts';

const fixture = (name) => readFileSync(join(projectRoot, 'test/fixtures/v1', name), 'utf8');
const KNOWN = '.skillgate-known.json';

test('a config with every key of version 1 opens whole', () => {
  const config = fixture('config.json');
  expect(openWorkspace(folder({ 'config.json': config })).config).toEqual(JSON.parse(config));
});

test('each known finding of version 1 still excuses its finding', async () => {
  const root = folder({ ...JSON.parse(fixture('known-plugins.json')), 'config.json': fixture('config.json') });
  const { findings: entries } = JSON.parse(fixture(KNOWN));
  const kindOf = ({ rule, file }) => `${rule} ${file}`;
  const stored = new Set(entries.map(kindOf));
  // A later rule may find more in these plugins.
  const storedKindsIn = ({ findings }) => findings.map(kindOf).filter((kind) => stored.has(kind));

  expect(storedKindsIn(await lintFolder(root)).sort()).toEqual(entries.map(kindOf).sort());
  const report = await lintFolder(writeFiles(root, { [KNOWN]: fixture(KNOWN) }));
  expect([storedKindsIn(report), report.known, report.notes]).toEqual([[], entries.length, []]);
});

// Release 0.3.1 wrote this file. It had one entry for many places, and lowered some findings.
const repeats = (files = {}) =>
  folder({ ...JSON.parse(fixture('repeats-plugins.json')), [KNOWN]: fixture('known-repeats.json'), ...files });
const storedRules = new Set(JSON.parse(fixture('known-repeats.json')).findings.map(({ rule }) => rule));
const freshIn = async (root) => (await lintFolder(root, { rules: [...storedRules] })).findings;

test('a file of 0.3.1 excuses the places that it folded, and the findings that it lowered', async () => {
  expect(await freshIn(repeats())).toEqual([]);
});

test('it still does after an update of one other plugin', async () => {
  const root = repeats();
  await lintFolder(root, { updateKnown: true, paths: ['plugins/b'] });
  expect([JSON.parse(readFileSync(join(root, KNOWN), 'utf8')).version, await freshIn(root)]).toEqual([2, []]);
});

test.each([
  ['a size that has grown', 'skills/long/SKILL.md', 'Tag it. ', 'Tag it. '.repeat(30), 'long-skill'],
  ['another missing page', 'skills/pages/SKILL.md', '[a]', 'Read `references/new.md`. [a]', 'missing-bundled-file'],
  ['another skill with a known fault', 'skills/long/SKILL.md', '\n---', '\ntools: Read\n---', 'unknown-field'],
])('it does not excuse %s', async (_, name, before, after, rule) => {
  const path = `plugins/a/${name}`;
  const text = JSON.parse(fixture('repeats-plugins.json'))[path].replace(before, after);
  expect(await freshIn(repeats({ [path]: text }))).toMatchObject([{ file: path, rule }]);
});

test('nor another missing script on the same line, or a WARNING that is CRITICAL in a listed plugin', async () => {
  const swapped = repeats({ 'plugins/a/first.sh': 'true\n', 'plugins/a/scripts/tag.sh': undefined });
  expect(await freshIn(swapped)).toMatchObject([{ message: expect.stringContaining('scripts/tag.sh') }]);
  const market = JSON.parse(JSON.parse(fixture('repeats-plugins.json'))['.claude-plugin/marketplace.json']);
  market.plugins.push({ name: 'b', source: './plugins/b' });
  expect(await freshIn(repeats({ '.claude-plugin/marketplace.json': market }))).toMatchObject([
    { file: 'plugins/b/hooks/hooks.json', severity: 'critical' },
  ]);
});

test.each([
  [19_500, []],
  [20_500, ['long-skill']],
])(
  'in a plugin only for Codex, a lowered finding stays excused, but not a size of %i past the limit',
  async (size, rules) => {
    const root = folder({
      '.codex-plugin/plugin.json': '{"name":"demo"}',
      'hooks/hooks.json': '{"hooks":{"Stop":[{"hooks":[{"type":"script"}]}]}}',
      'skills/ship/SKILL.md': '---\ndescription: Tags a release.\n---\n'.padEnd(size, 'Tag it. '),
      [KNOWN]: fixture('known-codex.json'),
    });
    expect((await lintFolder(root)).findings.map(({ rule }) => rule)).toEqual(rules);
  },
);
