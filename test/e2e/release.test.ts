// Installs with the real host, publishes a change, updates, and holds our verdict against the files that the user has.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { marketplaceOf } from '../../eval/lint/examples.ts';
import { under } from '../plugin/fixtures.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { git } from '../support/git.ts';
import { blocksOf, claude, startModel } from '../support/host.ts';
import { commitEach, demo, releaseIn } from '../support/release.ts';

const MANIFEST = '.claude-plugin/plugin.json';
const MARKETPLACE = '.claude-plugin/marketplace.json';
/** The host takes no `file:` URL for a marketplace, so the user's git turns this one into the repository's folder. */
const URL = 'http://127.0.0.1:9/tools.git';

const listing = (source, fields) => marketplaceOf({ name: 'demo', source, ...fields });

/** Each gives the repository's files for a version and the skill's text. */
const SOURCES = {
  'a path': (version, text) => ({ ...listing('./p'), ...under('p', demo(version, text)) }),
  'the root': (version, text) => ({ ...listing('./'), ...demo(version, text) }),
  'a path, with the version in the entry': (version, text) => ({
    ...listing('./p', { version }),
    ...under('p', { ...demo(version, text), [MANIFEST]: undefined }),
  }),
  'a path, with a linked skill': (version, text) => ({
    ...listing('./p'),
    ...under('p', { [MANIFEST]: { name: 'demo', version }, 'skills/ship': '-> ../../shared/skills/ship' }),
    ...under('shared', { ...demo(version, text), [MANIFEST]: undefined }),
  }),
  url: (version, text) => ({ ...listing({ source: 'url', url: URL }), ...demo(version, text) }),
  'url, with the version in the entry': (version, text) => ({
    ...listing({ source: 'url', url: URL }, { version }),
    ...demo(undefined, text),
  }),
  'git-subdir': (version, text) => ({
    ...listing({ source: 'git-subdir', url: URL, path: 'plugins/p' }),
    ...under('plugins/p', demo(version, text)),
  }),
};

async function install(files, { tag, fromFolder } = {}) {
  const root = folder();
  commitEach(root, files);
  if (tag) git(root, 'tag', tag);
  const HOME = folder({ '.gitconfig': `[url "${pathToFileURL(root)}"]\n\tinsteadOf = ${URL}\n` });
  const plugin = async (...args) => {
    const { code, stdout, stderr } = await claude(['plugin', ...args], { env: { HOME } });
    return code === 0 ? stdout : Promise.reject(new Error(`plugin ${args.join(' ')}: ${stdout}${stderr}`));
  };
  await plugin('marketplace', 'add', fromFolder ? root : URL);
  await plugin('install', 'demo@tools');
  const installed = async () => JSON.parse(await plugin('list', '--json')).find(({ id }) => id === 'demo@tools');
  const rules = async () => (await releaseIn(root)).findings.map(({ rule }) => rule);
  const publish = async (next, nextTag) => {
    commitEach(root, next);
    if (nextTag) git(root, 'tag', nextTag);
    await plugin('marketplace', 'update', 'tools');
  };
  /** Our findings on a release, and the text of the skill that the user has after updating to it. */
  const release = async (next, nextTag) => {
    await publish(next, nextTag);
    await plugin('update', 'demo@tools');
    const skill = readFileSync(join((await installed()).installPath, 'skills/ship/SKILL.md'), 'utf8');
    return { rules: await rules(), has: skill.trim().split('\n').at(-1) };
  };
  return { root, HOME, plugin, installed, rules, publish, release };
}

test.each(Object.entries(SOURCES))('from %s, a change arrives only with a new version', async (_, files) => {
  const { release } = await install(files('1.0.0', 'First.'));
  expect(await release(files('1.0.0', 'Second.'))).toEqual({ rules: ['stale-version'], has: 'First.' });
  expect(await release(files('1.0.1', 'Second.'))).toEqual({ rules: [], has: 'Second.' });
});

const atPath = SOURCES['a path'];

test('a plugin with no version follows its commits', async () => {
  const { release } = await install(atPath(undefined, 'First.'));
  expect(await release(atPath(undefined, 'Second.'))).toEqual({ rules: [], has: 'Second.' });
});

test("the entry's version does nothing beside that of plugin.json", async () => {
  const { release } = await install(atPath('1.0.0', 'First.'));
  const next = { ...atPath('1.0.0', 'Second.'), ...listing('./p', { version: '1.1.0' }) };
  expect(await release(next)).toEqual({ rules: ['stale-version'], has: 'First.' });
});

test('a lower version arrives, and one that was used before brings back its old files', async () => {
  const { release } = await install(atPath('2.0.0', 'First.'));
  expect(await release(atPath('1.0.0', 'Second.'))).toEqual({ rules: ['lowered-version'], has: 'Second.' });
  expect(await release(atPath('2.0.0', 'Third.'))).toEqual({ rules: ['reused-version'], has: 'First.' });
});

test('a pinned ref must move, and the version with it', async () => {
  const pinned = (ref, version, text) => ({ ...listing({ source: 'url', url: URL, ref }), ...demo(version, text) });
  const { release } = await install(pinned('v1', '1.0.0', 'First.'), { tag: 'v1' });
  expect(await release(pinned('v1', '1.1.0', 'Second.'))).toEqual({ rules: ['outdated-pin'], has: 'First.' });
  expect(await release(pinned('v2', '1.0.0', 'Third.'), 'v2')).toEqual({ rules: ['stale-version'], has: 'First.' });
  expect(await release(pinned('v3', '1.2.0', 'Fourth.'), 'v3')).toEqual({ rules: [], has: 'Fourth.' });
});

test('a plugin that leaves the marketplace is an error for its users, until renames has it', async () => {
  const { publish, installed, rules } = await install(atPath('1.0.0', 'First.'));
  await publish(marketplaceOf());
  expect([await rules(), (await installed()).errors]).toEqual([
    ['dropped-plugin'],
    [expect.stringMatching(/not found/)],
  ]);
  await publish({ [MARKETPLACE]: { ...marketplaceOf()[MARKETPLACE], renames: { demo: null } } });
  expect([await rules(), (await installed())?.errors]).toEqual([[], undefined]);
});

test('what the entry declares arrives under the same version', async () => {
  const declaring = (server) => ({
    ...SOURCES['a path, with the version in the entry']('1.0.0', 'First.'),
    ...listing('./p', { version: '1.0.0', strict: false, mcpServers: { [server]: { command: 'true' } } }),
  });
  const { publish, plugin, rules } = await install(declaring('first'));
  await publish(declaring('second'));
  expect([await rules(), await plugin('details', 'demo@tools')]).toEqual([[], expect.stringContaining('second')]);
});

test("the host's own tag is taken for the release", async () => {
  const { root, HOME } = await install(atPath('1.0.0', 'First.'));
  await claude(['plugin', 'tag', 'p'], {
    cwd: root,
    env: { HOME, GIT_COMMITTER_NAME: 't', GIT_COMMITTER_EMAIL: 't@example.com' },
  });
  expect((await releaseIn(root)).plugins).toMatchObject([{ since: 'demo--v1.0.0' }]);
});

test('a marketplace that was added as a folder is read in place, which the check cannot know', async () => {
  const { root, HOME, rules } = await install(atPath('1.0.0', 'First.'), { fromFolder: true });
  writeFiles(root, atPath('1.0.0', 'Second.'));
  const { url, requests } = await startModel();
  await claude(['-p', '/demo:ship'], { url, cwd: folder(), env: { HOME } });
  expect(JSON.stringify(requests.flatMap(blocksOf))).toContain('Second.');
  expect(await rules()).toEqual(['stale-version']);
});
