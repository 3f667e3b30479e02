import { expect, test } from 'vitest';
import { hook, marketplaceOf, skillBody } from '../../../eval/lint/examples.ts';
import { git } from '../../support/git.ts';
import { linesOf, lintFolder, pluginFolder } from '../../support/lint.ts';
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
])('finds %#', async (files, expected) => {
  expect(await findingsInRepository(files)).toEqual([expected]);
});

test.each([
  ['a file that is tracked all the same', BUILT, 'dist'],
  ['a file that is looked for', { ...hook(`[ -f "${ROOT}/local.sh" ] && . "${ROOT}/local.sh"`), 'local.sh': '' }],
  ['a file that the plugin builds', { ...BUILT, ...hook(`cd "${ROOT}" && npm run build && node dist/a.js`) }],
])('allows %s', async (_, files, ...added) => {
  expect(await findingsInRepository(files, ...added)).toEqual([]);
});
