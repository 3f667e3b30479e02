import { expect, test } from 'vitest';
import { hook, marketplaceOf } from '../../eval/lint/examples.ts';
import { lintPlugin, PAGE, severitiesOf } from '../support/lint.ts';
import { runs } from '../support/programs.ts';

const plugin = (name) => ({
  [`plugins/${name}/.claude-plugin/plugin.json`]: { name },
  [`plugins/${name}/commands/go.md`]: PAGE,
});
const broken = (folder = '') => ({
  [`${folder}hooks/hooks.json`]: hook('sh "${CLAUDE_PLUGIN_ROOT}/gone.sh"')['hooks/hooks.json'],
});
const listing = (...more) => ({ ...plugin('a'), ...marketplaceOf({ name: 'a', source: './plugins/a' }, ...more) });

test.each([
  ['an unlisted plugin at the root', { ...listing(), ...broken() }, 'warning'],
  ['an unlisted plugin beside a listed one', { ...listing(), ...plugin('b'), ...broken('plugins/b/') }, 'warning'],
  ['a listed plugin below an unlisted root', { ...listing(), ...broken('plugins/a/') }, 'critical'],
  ['a plugin with no marketplace', broken(), 'critical'],
  ['a plugin in an empty marketplace', { ...marketplaceOf(), ...broken() }, 'critical'],
  [
    'a plugin that is listed by its repository',
    { ...listing({ name: 'demo', source: { source: 'github', repo: 'a/b' } }), ...broken() },
    'critical',
  ],
  [
    'a folder that an unlisted root shares with a listed plugin',
    { ...marketplaceOf({ name: 'h', source: './hooks' }), ...broken('hooks/') },
    'critical',
  ],
])('a missing script in %s', async (_, files, severity) => {
  const { findings } = await lintPlugin(files);
  expect(findings.filter(({ rule }) => rule === 'missing-hook-script').map((each) => each.severity)).toEqual([
    severity,
  ]);
});

test("the marketplace's and the project's own faults stay CRITICAL beside an unlisted root", async () => {
  const { findings } = await lintPlugin({ ...listing({ name: 'c', source: './gone' }), '.claude/settings.json': '{' });
  expect(findings.filter(({ severity }) => severity === 'critical').map(({ file }) => file)).toEqual([
    '.claude-plugin/marketplace.json',
    '.claude/settings.json',
  ]);
});

test.each([
  [['a'], 'critical'],
  [['a', 'b'], 'warning'],
])('beside one dead entry, a fault in the plugins %j is %s', async (names, severity) => {
  const market = { name: 'tools', owner: { name: 'a' }, plugins: [{ name: 'gone', source: './gone' }] };
  const manifests = names.map((name) => [`plugins/${name}/.claude-plugin/plugin.json`, { name, dependencies: {} }]);
  const found = await severitiesOf({
    '.claude-plugin/plugin.json': undefined,
    '.claude-plugin/marketplace.json': market,
    ...Object.fromEntries(manifests),
  });
  expect(found).toContain(`${severity} invalid-manifest`);
});

test.each([
  ['an unlisted root', {}, 'warning'],
  ['a project too', { '.claude/settings.json': hook('sh "$CLAUDE_PROJECT_DIR/a.sh"')['hooks/hooks.json'] }, 'critical'],
])('a broken script that is run by %s', async (_, files, severity) => {
  expect(await severitiesOf({ ...listing(), ...runs('sh', 'a.sh'), 'a.sh': 'if', ...files })).toEqual([
    `${severity} script-syntax-error`,
  ]);
});
