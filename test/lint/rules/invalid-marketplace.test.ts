import { expect, test } from 'vitest';
import { marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

test.each([
  [
    'no owner',
    { '.claude-plugin/marketplace.json': { name: 'tools', plugins: [] } },
    ['.claude-plugin/marketplace.json:1:1 critical invalid-marketplace: the top level lacks "owner"'],
  ],
  [
    'a reserved name',
    { '.claude-plugin/marketplace.json': { name: 'claude-official', owner: { name: 'A' }, plugins: [] } },
    [
      '.claude-plugin/marketplace.json:2:11 critical invalid-marketplace: marketplace name "claude-official" is reserved',
    ],
  ],
  [
    'a name with a space',
    { '.claude-plugin/marketplace.json': { name: 'my tools', owner: { name: 'A' }, plugins: [] } },
    [
      '.claude-plugin/marketplace.json:2:11 critical invalid-marketplace: marketplace name "my tools" cannot be part of a plugin id',
    ],
  ],
  [
    'no source',
    marketplaceOf({ name: 'notes' }),
    ['.claude-plugin/marketplace.json:7:5 critical invalid-marketplace: plugins[0] lacks "source"'],
  ],
  [
    'an unknown kind of source',
    marketplaceOf({ name: 'notes', source: { source: 'git', url: 'x' } }),
    [
      '.claude-plugin/marketplace.json:10:19 critical invalid-marketplace: plugins[0].source.source must be "github", "url", "git-subdir", "npm", "archive" or "command", but is "git"',
    ],
  ],
  [
    'a short hash',
    marketplaceOf({ name: 'notes', source: { source: 'github', repo: 'a/b', sha: 'abc1234' } }),
    [
      '.claude-plugin/marketplace.json:12:16 critical invalid-marketplace: plugins[0].source.sha must be a full commit hash in lower case, but is "abc1234"',
    ],
  ],
  [
    'one name twice',
    marketplaceOf({ name: 'demo', source: './' }, { name: 'demo', source: { source: 'npm', package: 'demo' } }),
    ['.claude-plugin/marketplace.json:12:15 critical invalid-marketplace: plugin "demo" is listed twice'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a folder of another repository',
    marketplaceOf({ name: 'notes', source: { source: 'git-subdir', url: 'a/b', path: 'notes' } }),
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test("a URL in a GitHub source's repo", async () => {
  const source = { source: 'github', repo: 'https://github.com/example/notes.git' };
  expect(await findingsOf(marketplaceOf({ name: 'notes', source }))).toEqual([
    '.claude-plugin/marketplace.json:11:17 critical invalid-marketplace: repo must be "owner/name", but is "https://github.com/example/notes.git"',
  ]);
});

test.each([
  [
    { name: 'A' },
    ['.claude-plugin/marketplace.json:2:11 critical invalid-marketplace: marketplace name "agent-skills" is reserved'],
  ],
  [{ name: 'A', email: 'a@anthropic.com' }, []],
])("the name of one of Anthropic's marketplaces, with the owner %j", async (owner, expected) => {
  const plugins = [{ name: 'demo', source: './' }];
  const files = { ...skill(), '.claude-plugin/marketplace.json': { name: 'agent-skills', owner, plugins } };
  expect(await findingsOf(files)).toEqual(expected);
});

test('a repo that names no repository has no fix', async () => {
  const { findings } = await lintPlugin(marketplaceOf({ name: 'notes', source: { source: 'github', repo: 'notes' } }));
  expect(findings).toMatchObject([{ help: expect.stringContaining('write "owner/name"'), fixable: false }]);
});
