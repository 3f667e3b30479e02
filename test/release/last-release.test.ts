import { join } from 'node:path';
import { expect, test } from 'vitest';
import { marketplaceOf } from '../../eval/lint/examples.ts';
import { under } from '../plugin/fixtures.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { git } from '../support/git.ts';
import { commitEach, demo, releaseIn, replaceFiles } from '../support/release.ts';

const MANIFEST = '.claude-plugin/plugin.json';

async function outcome(root, options) {
  const { plugins, findings } = await releaseIn(root, options);
  return { since: plugins[0].since, rules: findings.map(({ rule }) => rule) };
}

const listedAt = (place, files, entry) => ({
  ...marketplaceOf({ name: 'demo', source: `./${place}`, ...entry }),
  ...under(place, files),
});

test('is the commit that set the version, however the manifest was saved or broken since', async () => {
  const root = folder();
  const since = commitEach(root, demo('0.9.0'), demo('1.0.0'));
  const changed = demo('1.0.0', 'Push it.');
  commitEach(root, { ...changed, [MANIFEST]: '{"name":' });
  commitEach(root, { ...changed, [MANIFEST]: '\uFEFF{\r\n\t"version": "1.0.0", "name": "demo"\r\n}' });
  expect(await outcome(root)).toEqual({ since, rules: ['stale-version'] });
});

test('is the release before, while HEAD is the commit that raises the version', async () => {
  const root = folder();
  const first = commitEach(root, demo('1.0.0'));
  const second = commitEach(root, demo('1.1.0', 'Push it.'));
  expect(await outcome(root)).toEqual({ since: first, rules: [] });
  commitEach(root, { ...demo('1.1.0', 'Push it.'), 'README.md': 'Ships.' });
  expect(await outcome(root)).toEqual({ since: second, rules: [] });
});

test("is the host's tag, when there is one", async () => {
  const root = folder();
  commitEach(root, demo('1.0.0'), demo('1.0.0', 'Push it.'));
  git(root, 'tag', '-a', '-m', 'Release', 'demo--v1.0.0');
  expect(await outcome(root)).toEqual({ since: 'demo--v1.0.0', rules: [] });
  replaceFiles(root, demo('1.0.0', 'Build it.'));
  expect(await outcome(root)).toEqual({ since: 'demo--v1.0.0', rules: ['stale-version'] });
});

test('is the ref that is given', async () => {
  const root = folder();
  commitEach(root, demo('1.0.0'), demo('1.1.0'), demo('1.1.0', 'Push it.'));
  expect(await outcome(root, { ref: 'HEAD~2' })).toEqual({ since: 'HEAD~2', rules: [] });
  expect(await outcome(root, { ref: 'HEAD~1' })).toEqual({ since: 'HEAD~1', rules: ['stale-version'] });
});

test.each(['main', 'trunk', 'stable'])(
  'a branch may go on after it raises the version, until %s merges it',
  async (name) => {
    const root = folder();
    const first = commitEach(root, demo('1.0.0'));
    git(root, 'branch', '-m', name);
    git(root, 'config', 'log.diffMerges', 'remerge');
    git(root, 'switch', '-c', 'work');
    commitEach(root, demo('1.1.0'), demo('1.1.0', 'Push it.'));
    expect(await outcome(root)).toEqual({ since: first, rules: [] });
    git(root, 'switch', name);
    git(root, 'merge', '--no-ff', '-m', 'Merge', 'work');
    const merge = git(root, 'rev-parse', 'HEAD').trim();
    commitEach(root, { ...demo('1.1.0', 'Push it.'), 'README.md': 'Ships.' });
    expect(await outcome(root)).toEqual({ since: merge, rules: [] });
  },
);

test.each([
  ['trunk', {}],
  ['stable', { GITHUB_BASE_REF: 'stable' }],
])('a checkout with only the remote branch %s takes it for the default', async (name, env) => {
  const root = folder();
  const since = commitEach(root, demo('1.0.0'));
  git(root, 'update-ref', `refs/remotes/origin/${name}`, since);
  commitEach(root, demo('1.1.0'), demo('1.1.0', 'Push it.'));
  git(root, 'switch', '--detach');
  git(root, 'branch', '-D', 'main');
  git(root, 'config', 'i18n.logOutputEncoding', 'UTF-16');
  expect(await outcome(root, { env: cleanEnv(env) })).toEqual({ since, rules: [] });
});

test('a plugin is followed when it moves, and when its version moves from the entry to plugin.json', async () => {
  const root = folder();
  const bare = (body) => ({ ...demo('1.0.0', body), [MANIFEST]: undefined });
  const since = commitEach(root, listedAt('old', bare(), { version: '1.0.0' }));
  commitEach(root, listedAt('plugins/new', demo('1.0.0')));
  expect(await outcome(root)).toEqual({ since, rules: [] });
  commitEach(root, listedAt('plugins/new', demo('1.0.0', 'Push it.')));
  expect(await outcome(root)).toEqual({ since, rules: ['stale-version'] });
});

test("a version may stand only in a nested marketplace's entry", async () => {
  const root = folder();
  const nested = (version, body) =>
    under('shops/one', listedAt('p', { ...demo(version, body), [MANIFEST]: undefined }, { version }));
  const since = commitEach(root, nested('0.9.0'), nested('1.0.0'));
  commitEach(root, nested('1.0.0', 'Push it.'));
  expect(await outcome(root)).toEqual({ since, rules: ['stale-version'] });
  replaceFiles(root, nested('1.1.0', 'Push it.'));
  expect(await outcome(root)).toEqual({ since, rules: [] });
});

const fromGit = (version, body, source) => ({
  ...demo(undefined, body),
  ...marketplaceOf({
    name: 'demo',
    version,
    source: { source: 'url', url: 'https://example.com/demo.git', ...source },
  }),
});

test('a version may stand only in an entry with a git URL', async () => {
  const root = folder();
  const since = commitEach(root, fromGit('0.9.0'), fromGit('1.0.0'));
  commitEach(root, fromGit('1.0.0', 'Push it.'));
  expect(await outcome(root)).toEqual({ since, rules: ['stale-version'] });
  replaceFiles(root, fromGit('1.1.0', 'Push it.'));
  expect(await outcome(root)).toEqual({ since, rules: [] });
});

test('a pinned entry gives its version to the commit that it pins', async () => {
  const root = folder();
  const since = commitEach(root, demo());
  const sha = commitEach(root, fromGit('1.0.0', 'Push it.', { sha: since }));
  replaceFiles(root, fromGit('1.0.0', 'Push it.', { sha }));
  expect(await outcome(root)).toEqual({ since, rules: ['stale-version'] });
  replaceFiles(root, fromGit('1.1.0', 'Push it.', { sha }));
  expect(await outcome(root)).toEqual({ since, rules: [] });
});

test('a plugin is first released when the marketplace lists it', async () => {
  const root = folder();
  commitEach(root, { ...marketplaceOf(), ...under('p', demo('1.0.0')) });
  replaceFiles(root, listedAt('p', demo('1.0.0', 'Push it.')));
  expect(await outcome(root)).toEqual({ since: null, rules: [] });
});

test('a manifest may be a link', async () => {
  const root = folder();
  const linked = (version, body) => ({
    ...demo(version, body),
    [MANIFEST]: '-> ../plugin.json',
    'plugin.json': { name: 'demo', version },
  });
  const since = commitEach(root, linked('0.9.0'), linked('1.0.0'));
  commitEach(root, linked('1.0.0', 'Push it.'));
  expect(await outcome(root)).toEqual({ since, rules: ['stale-version'] });
});

test('the root may lie below the top of the repository', async () => {
  const top = folder();
  const since = commitEach(top, { 'a.txt': 'a' }, under('tools/[demo]', demo('1.0.0')));
  commitEach(top, under('tools/[demo]', demo('1.0.0', 'Push it.')));
  expect(await outcome(join(top, 'tools/[demo]'))).toEqual({ since, rules: ['stale-version'] });
});
