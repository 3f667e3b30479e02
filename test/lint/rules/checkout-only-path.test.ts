import { expect, test } from 'vitest';
import { marketplaceOf, skillBody } from '../../../eval/lint/examples.ts';
import { described } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';

const TAG = { 'scripts/tag.sh': 'true\n' };
const LOST = "is looked for in the user's project, but the file is in the plugin";

test('a command is told of no folder, wherever it runs the script', async () => {
  const body = '```sh\nbash ./scripts/tag.sh\nbash scripts/tag.sh --push\n```';
  expect(await findingsOf({ ...TAG, 'commands/go.md': described('', body) })).toEqual([
    `commands/go.md:5:6 warning checkout-only-path: "./scripts/tag.sh" ${LOST}`,
    `commands/go.md:6:6 warning checkout-only-path: "scripts/tag.sh" ${LOST}`,
  ]);
});

test('a path from the root of a marketplace', async () => {
  const { findings } = await lintPlugin({
    ...skillBody('Tag it.'),
    ...marketplaceOf({ name: 'demo', source: './' }, { name: 'notes', source: './plugins/notes' }),
    'plugins/notes/.claude-plugin/plugin.json': { name: 'notes' },
    'plugins/notes/skills/save/SKILL.md': described('', 'Run `sh plugins/notes/skills/save/save.sh`.'),
    'plugins/notes/skills/save/save.sh': 'true\n',
  });
  expect(findings).toMatchObject([
    { rule: 'checkout-only-path', severity: 'warning', help: 'write "${CLAUDE_PLUGIN_ROOT}/skills/save/save.sh"' },
  ]);
});

test.each(['From the plugin root, run `bash scripts/tag.sh`.', 'Never run `bash scripts/tag.sh`.'])(
  'is in doubt: %s',
  async (body) => {
    const { findings } = await lintPlugin({ ...TAG, ...skillBody(body) });
    expect(findings).toMatchObject([{ rule: 'checkout-only-path', severity: 'info' }]);
  },
);

test.each([
  [
    "a skill's own script",
    { ...TAG, 'skills/ship/scripts/tag.sh': 'true\n', ...skillBody('Run `sh scripts/tag.sh`.') },
  ],
  ["the user's script", skillBody('Run `sh tools/build.sh`.')],
  ['a folder', { ...TAG, 'scripts/all/a.txt': '', ...skillBody('Run `node scripts/all`.') }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([['In this repository, run `bash scripts/tag.sh`.'], ['Run `bash tests/tag.sh`.']])(
  'is in doubt about work on the plugin itself: %j',
  async (body) => {
    expect(await severitiesOf({ ...TAG, 'tests/tag.sh': 'true\n', ...skillBody(body) })).toEqual([
      'info checkout-only-path',
    ]);
  },
);

test("leaves alone a plugin's rules, which users never get", async () => {
  const files = { ...TAG, 'rules/a.md': 'Run `bash scripts/tag.sh`.\n' };
  expect((await lintPlugin(files, { rules: ['checkout-only-path'] })).findings).toEqual([]);
});
