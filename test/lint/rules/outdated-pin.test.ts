import { expect, test } from 'vitest';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { folder } from '../../support/folder.ts';
import { git } from '../../support/git.ts';
import { commitEach, demo, releaseIn, releaseLines, replaceFiles } from '../../support/release.ts';

const pinned = (ref) => marketplaceOf({ name: 'demo', source: { source: 'github', repo: 'team/demo', ref } });

function released() {
  const root = folder();
  commitEach(root, { ...demo('1.0.0'), ...pinned('v1') });
  git(root, 'tag', 'v1');
  return root;
}

const findings = async (root, files) => releaseLines(await releaseIn(replaceFiles(root, files)));

test('work that the pinned ref lacks', async () => {
  const held =
    '.claude-plugin/marketplace.json:12:16 warning outdated-pin: the entry holds "demo" at "v1", so its users';
  expect(await findings(released(), { ...demo('1.1.0', 'Push.'), ...pinned('v1') })).toEqual([
    `${held} will not get version "1.1.0"`,
  ]);
  expect(await findings(released(), { ...demo('1.0.0', 'Push.'), ...pinned('v1') })).toEqual([
    `${held} will not get the changes to "skills/ship/SKILL.md"`,
  ]);
});

test.each([
  ['1.1.0', []],
  ['1.0.0', [expect.stringContaining('stale-version: "demo" is still "1.0.0", as at v1,')]],
])('a pin that moves to %s, before and after its tag is made', async (version, expected) => {
  const root = released();
  const next = { ...demo(version, 'Push.'), ...pinned('v2') };
  expect(await findings(root, next)).toEqual(expected);
  commitEach(root, next);
  git(root, 'tag', 'v2');
  expect(await findings(root, next)).toEqual(expected);
});

test('a ref that names the default branch holds nobody back', async () => {
  const root = folder();
  commitEach(root, { ...demo('1.0.0'), ...pinned('main') });
  expect(await findings(root, { ...demo('1.1.0', 'Push.'), ...pinned('main') })).toEqual([]);
});

test('a plugin with no version is not told to raise it', async () => {
  const root = folder();
  commitEach(root, { ...demo(undefined), ...pinned('v1') });
  git(root, 'tag', 'v1');
  const report = await releaseIn(replaceFiles(root, { ...demo(undefined, 'Push.'), ...pinned('v1') }));
  expect(report.findings).toMatchObject([{ help: 'to release, point "ref" at the new commit' }]);
});
