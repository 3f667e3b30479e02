import { expect, test } from 'vitest';
import { skill } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { runs } from '../../support/programs.ts';

test.each([
  [
    'require under "type": "module"',
    { ...runs('node', 'a/b.js'), 'a/b.js': 'require("os")', 'package.json': { type: 'module' } },
    ['a/b.js:1:1 critical wrong-module-format: "require" fails here, since Node reads this file as an ES module'],
  ],
  [
    'require beside import',
    { ...runs('node', 'a.js'), 'a.js': 'import "os";\nrequire("fs")' },
    ['a.js:2:1 critical wrong-module-format: "require" fails here, since Node reads this file as an ES module'],
  ],
  [
    'import in CommonJS',
    { ...runs('node', 'a.cjs'), 'a.cjs': 'import "os"' },
    ['a.cjs:1:1 critical wrong-module-format: "import" fails here, since Node reads this file as CommonJS'],
  ],
  [
    'a tool of a skill',
    { ...skill(), 'skills/ship/scripts/a.mjs': 'console.log(__dirname)' },
    [
      'skills/ship/scripts/a.mjs:1:13 warning wrong-module-format: "__dirname" fails here, since Node reads this file as an ES module',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  [
    'createRequire',
    {
      ...runs('node', 'a.mjs'),
      'a.mjs':
        'import { createRequire } from "module";\nconst require = createRequire(import.meta.url);\nrequire("os")',
    },
  ],
  [
    'a nearer package.json',
    { ...runs('node', 'a/b.js'), 'a/b.js': 'require("os")', 'a/package.json': {}, 'package.json': { type: 'module' } },
  ],
  ['Bun takes both', { ...runs('bun', 'a.mjs'), 'a.mjs': 'require("os")' }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('an import in a package that says it is CommonJS', async () => {
  const files = { ...runs('node', 'a.js'), 'a.js': 'import "node:fs"', 'package.json': { type: 'commonjs' } };
  expect(await severitiesOf(files)).toEqual([expect.stringMatching(/^critical /)]);
});
