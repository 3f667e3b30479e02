import { expect, test } from 'vitest';
import { hook, skill } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { ROOT, runs, server } from '../../support/programs.ts';

test.each([
  [
    'Python, wherever in the plugin its path leads',
    {
      ...runs('python3', 'a.py'),
      'a.py': 'import sys\nsys.path.append("src")\nimport own.b, gone',
      'src/own/b.py': '',
    },
    [
      'a.py:3:1 warning uninstalled-package: "gone" will not be installed: it is not in the standard library or beside the script',
    ],
  ],
  [
    'no package.json',
    { ...runs('node', 'a.js'), 'a.js': 'require("zod/v4")' },
    [
      'a.js:1:9 warning uninstalled-package: "zod/v4" will not be installed: the plugin has no package.json at its root',
    ],
  ],
  [
    'a lockfile that Claude Code ignores',
    {
      ...runs('node', 'a.js'),
      'a.js': 'require("zod")',
      'package.json': { dependencies: { zod: '4' } },
      'yarn.lock': '',
    },
    [
      'a.js:1:9 warning uninstalled-package: "zod" will not be installed: the plugin has no lockfile that Claude Code reads',
    ],
  ],
  [
    'not declared',
    { ...runs('node', 'a.js'), 'a.js': 'require("@a/b")', 'package.json': {}, 'package-lock.json': {} },
    ['a.js:1:9 warning uninstalled-package: "@a/b" will not be installed: package.json does not list it'],
  ],
  [
    'Python',
    { ...runs('python3', 'a.py'), 'a.py': 'import os, requests' },
    [
      'a.py:1:1 warning uninstalled-package: "requests" will not be installed: it is not in the standard library or beside the script',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  [
    'declared and locked',
    {
      ...runs('node', 'a.js'),
      'a.js': 'require("zod"); require("fs/promises"); require("#own")',
      'package.json': { dependencies: { zod: '4' } },
      'package-lock.json': { lockfileVersion: 3, packages: { '': { dependencies: { zod: '4' } } } },
    },
  ],
  ['bundled', { ...runs('node', 'a.js'), 'a.js': 'require("zod")', 'node_modules/zod/index.js': '' }],
  ['Bun installs by itself', { ...runs('bun', 'a.js'), 'a.js': 'import "zod"' }],
  ['uv brings them', { ...runs('uv run', 'a.py'), 'a.py': 'import requests' }],
  [
    'a hook installs them',
    {
      ...server('python3', [`${ROOT}/a.py`]),
      'a.py': 'import requests',
      ...hook('python3 -m pip install requests', 'SessionStart'),
    },
  ],
  ['optional', { ...runs('python3', 'a.py'), 'a.py': 'try:\n  import yaml\nexcept ImportError:\n  yaml = None' }],
  ['a tool of a skill', { ...skill(), 'skills/ship/scripts/a.py': 'import requests' }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

const needing = (files) => ({ ...runs('node', 'a.js'), 'a.js': 'require("kit")', ...files });
const locked = (manifest, lock = {}) =>
  needing({ 'package.json': manifest, 'package-lock.json': { lockfileVersion: 3, ...lock } });

test.each([
  ["the plugin's own package", needing({ 'package.json': { name: 'kit' } })],
  ['a package of a workspace', locked({ workspaces: ['packages/*'] })],
  ['a package that another brings', locked({}, { packages: { 'node_modules/kit': {} } })],
  [
    'a name that tsconfig may give to a file',
    { ...runs('tsx', 'a.ts'), 'a.ts': 'import "kit"', 'tsconfig.json': { compilerOptions: { baseUrl: '.' } } },
  ],
  ['a command that says where packages are', needing(hook(`NODE_PATH="$CLAUDE_PLUGIN_DATA" node "${ROOT}/a.js"`))],
  [
    'a wrapper that says where packages are',
    needing({ ...runs('sh', 'a.sh'), 'a.sh': 'export NODE_PATH=x\nnode "$(dirname "$0")/a.js"' }),
  ],
  ['a script that says where packages are', needing({ 'a.js': 'module.paths.push(data); require("kit")' })],
  [
    'a script that installs it',
    needing({ 'a.js': 'require("child_process").execSync("npm install"); require("kit")' }),
  ],
  [
    'a module whose failure is caught',
    needing({ 'a.js': 'try { require("./b") } catch {}', 'b.js': 'require("kit")' }),
  ],
])('leaves alone %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test("a word about Python's packages supplies none to Node", async () => {
  const files = needing({ 'a.js': 'const skipped = ["venv", "site-packages"]; require("kit")' });
  expect(await severitiesOf(files)).toEqual(['warning uninstalled-package']);
});

test('a package.json that does not parse has only that finding', async () => {
  expect(await severitiesOf(locked('{'))).toEqual(['critical invalid-json']);
});

test('a tsconfig with no paths supplies no package', async () => {
  expect(await severitiesOf({ ...runs('tsx', 'a.ts'), 'a.ts': 'import "kit"', 'tsconfig.json': {} })).toEqual([
    expect.stringContaining('uninstalled-package'),
  ]);
});
