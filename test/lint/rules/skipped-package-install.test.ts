import { expect, test } from 'vitest';
import { hook, skillBody } from '../../../eval/lint/examples.ts';
import { needingPackage } from '../../../eval/lint/rules/install/package-uses.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';
import { PACKAGE_PLUGINS } from '../../support/packages.ts';

const OVERRIDDEN = needingPackage({ overrides: {} });
const BUILT = { 'node_modules/dates/index.js': '', '.git/': '' };

test.each(PACKAGE_PLUGINS.map(([what, files, reason]) => [what, files, reason]))(
  'a plugin with %s',
  async (_, files, reason) => {
    const { findings } = await lintPlugin({ ...needingPackage(), 'package-lock.json': undefined, ...files });
    expect(findings.map(({ message }) => message)).toEqual(
      reason ? [`Claude Code installs no package, since ${reason}, but check.mjs needs "dates"`] : [],
    );
  },
);

test("the author's own node_modules hides nothing, unless it is committed", async () => {
  expect(await findingsOf({ ...OVERRIDDEN, ...BUILT, '.gitignore': 'node_modules\n' })).toEqual([
    expect.stringMatching(/^package.json:5:3 warning skipped-package-install/),
  ]);
  expect(await findingsOf({ ...OVERRIDDEN, ...BUILT })).toEqual([]);
});

test('a lockfile that git ignores is none', async () => {
  expect(await findingsOf({ ...needingPackage(), '.git/': '', '.gitignore': 'package-lock.json\n' })).toEqual([
    expect.stringContaining('since git ignores package-lock.json'),
  ]);
});

test('files with a BOM and CRLF read the same', async () => {
  const saved = (value) => `\uFEFF${JSON.stringify(value, null, 2).replaceAll('\n', '\r\n')}`;
  const files = needingPackage();
  for (const name of ['package.json', 'package-lock.json']) files[name] = saved(files[name]);
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['installs them from its script', { 'check.mjs': 'execSync("npm ci");\nimport "dates";\n' }, ['info']],
  ['needs no package', { 'check.mjs': 'import "node:fs";\n' }, []],
  ["runs a package's program", hook('"${CLAUDE_PLUGIN_ROOT}/node_modules/.bin/dates"'), ['warning']],
  [
    'installs them itself',
    hook('cd "${CLAUDE_PLUGIN_ROOT}" && npm ci && node "${CLAUDE_PLUGIN_ROOT}/check.mjs"'),
    ['info'],
  ],
  [
    'has the model run the script',
    {
      'hooks/hooks.json': undefined,
      'skills/ship/a.mjs': 'import "dates";\n',
      ...skillBody('Run `node "${CLAUDE_SKILL_DIR}/a.mjs"`.'),
    },
    ['info'],
  ],
])('a plugin that %s', async (_, files, severities) => {
  expect(await severitiesOf({ ...OVERRIDDEN, ...files })).toEqual(
    severities.map((each) => `${each} skipped-package-install`),
  );
});
