import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lint } from '../../eval/index.ts';
import { cleanEnv, cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';

const SKILL = 'skills/ship/SKILL.md';
const KNOWN = '.skillgate-known.json';
const FAULTY = '---\ndescription: Tags release #4 and ships it.\n---\nSee [the notes](notes.md).\n';
const NO_LINKS = { rules: { 'broken-link': 'off' } };
const plugin = (at, name = at.split('/').at(-1)) => ({
  [`${at}/.claude-plugin/plugin.json`]: { name, version: '1.0.0' },
  [`${at}/${SKILL}`]: FAULTY,
});
const marketplace = (files = {}) =>
  folder({
    '.claude-plugin/marketplace.json': {
      name: 'shop',
      owner: { name: 'team' },
      plugins: ['a', 'b'].map((name) => ({ name, source: `./plugins/${name}` })),
    },
    ...plugin('plugins/a'),
    ...plugin('plugins/b'),
    ...files,
  });
const run = (cwd, args) => cli([...args.split(' ').filter(Boolean), '--format', 'json'], { cwd });
const lines = ({ findings }) =>
  findings.filter(({ severity }) => severity !== 'info').map(({ file, rule }) => `${file} ${rule}`);
const found = async (cwd, args = '') => lines((await run(cwd, args)).report.tier1);
const known = (root) => JSON.parse(readFileSync(join(root, KNOWN), 'utf8')).findings;

test("a plugin keeps its marketplace's config, and its own paths, however it is named", async () => {
  const root = marketplace({ 'config.json': { overrides: [{ files: ['plugins/a'], ...NO_LINKS }] } });
  const expected = [`${SKILL} cut-value`];
  expect(await found(root, 'plugins/a')).toEqual(expected);
  expect(await found(root, '--root plugins/a')).toEqual(expected);
  expect(await found(join(root, 'plugins/a'))).toEqual(expected);
  expect(await found(join(root, 'plugins/a'), 'ship')).toEqual(expected);
  expect(await found(join(root, 'plugins/a'), SKILL)).toEqual(expected);
  expect(lines(await lint({ root: join(root, 'plugins/a'), env: cleanEnv() }))).toEqual(expected);
});

test('a plugin has the fingerprints, fixes and counts that it has alone', async () => {
  const part = (await run(marketplace(), 'plugins/a --fix --dry-run')).report.tier1;
  const alone = (await run(folder(plugin('a')), './a --fix --dry-run')).report.tier1;
  expect(part.fixes).toHaveLength(1);
  expect(part).toEqual({ ...alone, marketplace: 'shop' });
});

test("a plugin's own config, or a given one, replaces the marketplace's", async () => {
  const own = { rules: { 'cut-value': 'off' } };
  const root = marketplace({ 'config.json': NO_LINKS, 'plugins/a/config.json': own });
  expect(await found(root, 'plugins/a')).toEqual([`${SKILL} broken-link`]);
  expect(await found(root, 'plugins/b --config plugins/a/config.json')).toEqual([`${SKILL} broken-link`]);
  const { report } = await run(root, 'plugins/a plugins/b');
  expect(lines(report.tier1)).toEqual([`plugins/a/${SKILL} broken-link`, `plugins/b/${SKILL} cut-value`]);
  expect(report.tier1).toMatchObject({ verdict: 'warn', counts: { warning: 2 }, checked: { plugins: 2, skills: 2 } });
});

test('known findings apply to a part, and updating a part or a rule loses no other entry', async () => {
  const root = marketplace();
  await run(root, '--update-known');
  const before = known(root);
  expect(await found(root, 'plugins/a')).toEqual([]);
  await run(root, '--rule cut-value --update-known');
  await run(root, `plugins/b/${SKILL} --update-known`);
  expect(known(root)).toEqual(before);

  writeFileSync(join(root, 'plugins/a', SKILL), FAULTY.replace('#', ''));
  const { report } = await run(root, 'plugins/a --update-known');
  expect(report.tier1.notes).toEqual([expect.stringContaining(`to ../../${KNOWN}`)]);
  expect(known(root)).toEqual(before.filter(({ file, rule }) => !(file.includes('/a/') && rule === 'cut-value')));
  expect(existsSync(join(root, 'plugins/a', KNOWN))).toBe(false);
});

test('with no settings above it, a folder gets known findings of its own, and keeps them', async () => {
  const root = marketplace();
  await run(root, 'plugins/a --update-known');
  expect(known(join(root, 'plugins/a')).map(({ file }) => file)).toContain(SKILL);
  writeFileSync(join(root, 'config.json'), JSON.stringify(NO_LINKS));
  expect(await found(root, 'plugins/a')).toEqual([]);
});

test.each([
  ['ignores', { 'config.json': { ignore: ['plugins/a'] } }, 'plugins/a'],
  ['leaves out', plugin('vendor/c'), 'vendor/c'],
])('a folder that the root %s is checked when it is named', async (_, files, path) => {
  expect(await found(marketplace(files), path)).toEqual([`${SKILL} cut-value`, `${SKILL} broken-link`]);
});

test('so are the commands of a folder in which the root finds only skills', async () => {
  const root = marketplace({ [`extra/${SKILL}`]: 'Other.\n', 'extra/commands/go.md': FAULTY });
  expect(await found(root, './extra')).toContain('commands/go.md cut-value');
});

test('--fix changes only the named files, and only for the named rules', async () => {
  const root = marketplace();
  const isFixed = (name) => readFileSync(join(root, 'plugins', name, SKILL), 'utf8') !== FAULTY;
  await run(root, '--fix --rule broken-link');
  await run(root, `--fix plugins/b/${SKILL}`);
  expect([isFixed('a'), isFixed('b')]).toEqual([false, true]);
});

test('--fix on one file does not switch on a hook whose script is broken', async () => {
  const hooks = { preToolUse: [{ hooks: [{ type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/go.sh"' }] }] };
  const root = marketplace({ 'plugins/a/hooks/hooks.json': { hooks }, 'plugins/a/go.sh': '#!/bin/sh\nif then\n' });
  expect((await run(root, '--fix plugins/a/hooks/hooks.json')).report.tier1.fixes).toEqual([]);
});

test('--release judges the plugin that holds a file', async () => {
  const root = commitAll(marketplace());
  for (const name of ['a', 'b']) writeFileSync(join(root, 'plugins', name, SKILL), `${FAULTY}More.\n`);
  const { release } = (await run(root, `plugins/a/${SKILL} --release HEAD`)).report;
  expect(release.plugins.map(({ name }) => name)).toEqual(['a']);
  expect(release.findings.map(({ file }) => file)).toEqual(['plugins/a/.claude-plugin/plugin.json']);
});

const GREETER = {
  'plugins/a/hooks/hooks.json': {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/go.sh"' }] }] },
  },
  'plugins/a/go.sh': '#!/bin/sh\necho hi\n',
};

test('--probe runs the hook that runs a script', async () => {
  const root = marketplace(GREETER);
  const { probe } = (await run(root, 'plugins/a/go.sh --probe --no-sandbox')).report;
  expect(probe.checked.hooks).toBe(1);
});

test('--rule shows those rules alone, and a path with nothing to check is named', async () => {
  const root = marketplace({ 'notes.txt': '' });
  const { tier1 } = (await run(root, `plugins/a/${SKILL} notes.txt --rule long-skill,broken-link`)).report;
  expect(lines(tier1)).toEqual([`plugins/a/${SKILL} broken-link`]);
  expect(tier1.notes).toEqual(['Nothing to check in notes.txt']);
});

test.each([
  ['notes.txt', 'nothing to check in'],
  ['plugins/a plugins/c', 'does not exist'],
  ['ship other', 'give one skill'],
  ['ship --skill other', 'not both'],
  ['--root plugins/a ../b', 'is not in the root'],
  ['--rule cut-vaule', 'did you mean "cut-value"'],
  ['--rule cut-value --tier 2', '--rule is for Tier 1'],
  ['plugins/a --new-since-copy notes.txt', 'needs one file'],
  ['--new-since HEAD', 'needs git'],
])('%s is refused', async (args, cause) => {
  const { code, stderr } = await run(marketplace({ 'notes.txt': '' }), args);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(cause) });
});

test.each(['skills/a/SKILL.md', 'common/a/SKILL.md'])(
  'a linked skill is checked as %s, and what is new in it is found',
  async (path) => {
    const page = (words) => `---\ndescription: Ships ${words}. Use when asked to ship.\n---\nTag it.\n`;
    const cwd = folder({
      '.claude-plugin/plugin.json': { name: 'demo' },
      'common/a/SKILL.md': page('issue #12'),
      'skills/a': '-> ../common/a',
      'earlier.txt': page('an issue'),
    });
    for (const flags of [[], ['--new-since-copy', 'earlier.txt']]) {
      const { report } = await cli([path, ...flags, '--format', 'json'], { cwd });
      expect(report.tier1.findings).toMatchObject([{ file: 'skills/a/SKILL.md', rule: 'cut-value' }]);
    }
  },
);

test('--probe leaves alone the hook of a script that is not named', async () => {
  const root = marketplace(GREETER);
  expect((await run(root, `plugins/a/${SKILL} --probe --no-sandbox`)).report.probe.checked.hooks).toBe(0);
});

test('--release judges each plugin in a folder, with or without a manifest', async () => {
  const root = commitAll(marketplace({ 'plugins/b/.claude-plugin/plugin.json': undefined }));
  const { release } = (await run(root, './plugins --release HEAD')).report;
  expect(release.plugins.map(({ name }) => name)).toEqual(['a', 'b']);
});

test("--release judges the plugin that holds a file, though a project's folder is nearer", async () => {
  const own = '.claude/skills/own/SKILL.md';
  const root = commitAll(folder({ ...plugin('.', 'a'), [own]: FAULTY }));
  expect((await run(root, `${own} --release HEAD`)).report.release.plugins.map(({ name }) => name)).toEqual(['a']);
});

test("a skill's name does not reach an unreadable namesake in another plugin", async () => {
  const root = marketplace({ [`plugins/b/${SKILL}`]: '-> missing.md' });
  expect(await found(join(root, 'plugins/a'), 'ship')).toEqual([`${SKILL} cut-value`, `${SKILL} broken-link`]);
});

test('files outside the working folder are named from a folder that holds them all', async () => {
  const top = folder({ ...plugin('a'), ...plugin('b'), 'work/.keep': '' });
  expect(await found(join(top, 'work'), `../a/${SKILL} ../b/${SKILL} --rule cut-value`)).toEqual([
    `a/${SKILL} cut-value`,
    `b/${SKILL} cut-value`,
  ]);
});

test('a file that belongs to nothing is refused', async () => {
  const { code, stderr } = await cli(['./notes.txt'], { cwd: folder({ 'notes.txt': '' }) });
  expect([code, stderr]).toEqual([2, expect.stringContaining('notes.txt is no part of a plugin')]);
});

test("a stage's rule can be chosen along with its stage", async () => {
  const root = commitAll(marketplace());
  writeFileSync(join(root, 'plugins/a', SKILL), `${FAULTY}More.\n`);
  const { tier1, release } = (await run(root, '--release HEAD --rule stale-version')).report;
  expect([tier1.findings, lines(release)]).toEqual([[], ['plugins/a/.claude-plugin/plugin.json stale-version']]);
});

test('two folders of skills in no root are each a root', async () => {
  const top = folder({ [`a/${SKILL}`]: FAULTY, [`b/${SKILL}`]: FAULTY });
  expect(await found(top, './a ./b --rule cut-value')).toEqual([`a/${SKILL} cut-value`, `b/${SKILL} cut-value`]);
});

test.each(['--changed', '--new-since HEAD', '--release'])('%s says why git refuses a repository', async (args) => {
  const root = commitAll(marketplace());
  writeFileSync(join(root, '.git/config'), '[core\n');
  const { stderr } = await cli(args.split(' '), { cwd: root });
  expect(stderr).toMatch(/git refuses the repository: bad config line 1 in file .git\/config/);
});
