import { expect, test } from 'vitest';
import { hook, marketplaceOf, skillBody } from '../../../eval/lint/examples.ts';
import { git } from '../../support/git.ts';
import { linesOf, lintFolder, PAGE, pluginFolder } from '../../support/lint.ts';
import { ROOT, runs } from '../../support/programs.ts';

async function findingsInRepository(files, ...added) {
  const root = pluginFolder({ '.gitignore': 'dist/\nlocal.*\n', ...files });
  git(root, 'init');
  git(root, 'add', '-f', '.gitignore', ...added);
  return linesOf(await lintFolder(root));
}

const BUILT = { ...runs('node', 'dist/a.js'), 'dist/a.js': 'require("./b")', 'dist/b.js': '' };
const NEEDS = 'git-ignored-file: the hook needs "dist/a.js", which git ignores';

test.each([
  [BUILT, `hooks/hooks.json:8:30 warning ${NEEDS}`],
  [{ ...BUILT, ...marketplaceOf({ name: 'demo', source: './' }) }, `hooks/hooks.json:8:30 critical ${NEEDS}`],
  [
    { ...runs('node', 'a.js'), 'a.js': 'require("./local")', 'local.js': '' },
    'a.js:1:9 warning git-ignored-file: the script needs "local.js", which git ignores',
  ],
  [
    { ...skillBody('Run `scripts/local.js`.'), 'skills/ship/scripts/local.js': '' },
    'skills/ship/scripts/local.js:1:1 warning git-ignored-file: git ignores this script, so users will not get it',
  ],
  [
    { ...hook(`node "${ROOT}/local.js" && node "${ROOT}/local.js"`), 'local.js': '' },
    'hooks/hooks.json:8:30 warning git-ignored-file: the hook needs "local.js", which git ignores',
  ],
  [
    { ...BUILT, ...hook(`node "${ROOT}/dist/a.js" || true`), ...marketplaceOf({ name: 'demo', source: './' }) },
    `hooks/hooks.json:8:30 warning ${NEEDS}`,
  ],
  [
    {
      ...skillBody('Run `scripts/a.js`.'),
      'skills/ship/scripts/a.js': 'require("./local")',
      'skills/ship/scripts/local.js': '',
      ...marketplaceOf({ name: 'demo', source: './' }),
    },
    'skills/ship/scripts/a.js:1:9 warning git-ignored-file: the script needs "skills/ship/scripts/local.js", which git ignores',
  ],
])('finds %#', async (files, expected) => {
  expect(await findingsInRepository(files)).toEqual([expected]);
});

test.each([
  ['a file that is tracked all the same', BUILT, 'dist'],
  ['a file that is looked for', { ...hook(`[ -f "${ROOT}/local.sh" ] && . "${ROOT}/local.sh"`), 'local.sh': '' }],
  ['a file that the plugin builds', { ...BUILT, ...hook(`cd "${ROOT}" && npm run build && node dist/a.js`) }],
  [
    'a file that a script can do without',
    { ...runs('sh', 'a.sh'), 'a.sh': 'sh "$(dirname "$0")/local.sh" || true', 'local.sh': '' },
  ],
  [
    'a file of a module that may fail to load',
    {
      ...runs('node', 'a.js'),
      'a.js': 'try { require("./b") } catch {}',
      'b.js': 'require("./local")',
      'local.js': '',
    },
  ],
  [
    "a file that a skill's tool can do without",
    {
      ...skillBody('Run `scripts/a.js`.'),
      'skills/ship/scripts/a.js': 'try { require("./local") } catch {}',
      'skills/ship/scripts/local.js': '',
    },
  ],
  [
    'a plugin that is ignored as a whole',
    {
      ...marketplaceOf({ name: 'demo', source: './' }, { name: 'built', source: './dist' }),
      'dist/skills/a/SKILL.md': `${PAGE}Run \`scripts/a.js\`.\n`,
      'dist/skills/a/scripts/a.js': '',
    },
  ],
])('allows %s', async (_, files, ...added) => {
  expect(await findingsInRepository(files, ...added)).toEqual([]);
});
