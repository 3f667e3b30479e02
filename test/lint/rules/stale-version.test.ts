import { expect, test } from 'vitest';
import { manifestWith, marketplaceOf, skillBody } from '../../../eval/lint/examples.ts';
import { under } from '../../plugin/fixtures.ts';
import { demo, releaseFindings } from '../../support/release.ts';

const STALE =
  'critical stale-version: "demo" is still "1.0.0", as at COMMIT, so its users will not get the changes to "skills/ship/SKILL.md"';

test('a change under the same version, committed or not', async () => {
  const changed = demo('1.0.0', 'Push it.');
  const expected = [`.claude-plugin/plugin.json:3:14 ${STALE}`];
  expect(await releaseFindings(demo('1.0.0'), changed)).toEqual(expected);
  expect(await releaseFindings(demo('1.0.0'), changed, changed)).toEqual(expected);
});

test('a version in the marketplace entry counts only when plugin.json has none', async () => {
  const listed = (version) => marketplaceOf({ name: 'demo', source: './', version });
  expect(
    await releaseFindings(
      { ...listed('1.0.0'), ...skillBody('Tag it.') },
      { ...listed('1.0.0'), ...skillBody('Push.') },
    ),
  ).toEqual([`.claude-plugin/marketplace.json:10:18 ${STALE}`]);
  expect(
    await releaseFindings({ ...listed('1.0.0'), ...demo('1.0.0') }, { ...listed('1.1.0'), ...demo('1.0.0', 'Push.') }),
  ).toEqual([`.claude-plugin/plugin.json:3:14 ${STALE}`]);
});

test('a change that only describes the plugin is INFO', async () => {
  const described = { ...demo('1.0.0'), ...manifestWith({ version: '1.0.0', description: 'Ships.' }) };
  expect(await releaseFindings(demo('1.0.0'), described)).toEqual([
    '.claude-plugin/plugin.json:3:14 info stale-version: "demo" is still "1.0.0", as at COMMIT; only ".claude-plugin/plugin.json" changed',
  ]);
});

test('a raised version, no version, and a change that was undone are clean', async () => {
  expect(await releaseFindings(demo('1.0.0'), demo('1.0.1', 'Push it.'))).toEqual([]);
  expect(await releaseFindings(demo(), demo(undefined, 'Push it.'))).toEqual([]);
  expect(await releaseFindings(demo('1.0.0'), demo('1.0.0', 'Push it.'), demo('1.0.0'))).toEqual([]);
});

const listing = (name, ...plugins) => ({ '.claude-plugin/marketplace.json': { name, owner: { name: 'o' }, plugins } });

test.each([
  ['that no marketplace lists', {}],
  ['of a nested marketplace', under('tools', listing('inner', { name: 'demo', source: './deep/demo' }))],
])('a plugin outside the usual places, %s, is compared too', async (_, more) => {
  const state = (body) => ({ ...listing('outer'), ...more, ...under('tools/deep/demo', demo('1.0.0', body)) });
  expect(await releaseFindings(state('Tag it.'), state('Push it.'))).toEqual([
    expect.stringMatching(/^tools.deep.demo.*critical stale-version: "demo" is still "1.0.0"/),
  ]);
});

test('the code of a package that a server runs from the plugin is used', async () => {
  const tools = { command: 'uv', args: ['run', '--project', '${CLAUDE_PLUGIN_ROOT}', 'serve'] };
  const shipping = (code) => ({ ...demo('1.0.0'), '.mcp.json': { mcpServers: { tools } }, 'src/serve.py': code });
  expect(await releaseFindings(shipping('a = 1'), shipping('a = 2'))).toEqual([
    `.claude-plugin/plugin.json:3:14 ${STALE.replace('skills/ship/SKILL.md', 'src/serve.py')}`,
  ]);
});
