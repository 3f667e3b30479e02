import { expect, test } from 'vitest';
import { hook, marketplaceOf, skill, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { fixesOf, projectHook, ROOT, runs } from '../../support/programs.ts';

test.each([
  [
    'sourced, or else the script gives up',
    { ...runs('sh', 'a.sh'), 'a.sh': 'cd "$(dirname "$0")" || exit\n. ./b.sh || { echo no; exit 1; }' },
    ['a.sh:2:3 critical missing-import: the script loads "./b.sh", which does not exist'],
  ],
  [
    'Python in a project',
    {
      ...projectHook('python3 "$CLAUDE_PROJECT_DIR/.claude/a.py"'),
      '.claude/a.py': 'import requests, lib.b',
      '.claude/lib/__init__.py': '',
    },
    ['.claude/a.py:1:1 critical missing-import: the script loads "lib.b", which does not exist'],
  ],
  [
    'JavaScript, two steps away',
    { ...runs('node', 'a.js'), 'a.js': 'require("./lib")', 'lib/index.js': '\nrequire("./b")' },
    ['lib/index.js:2:9 critical missing-import: the script loads "./b", which does not exist'],
  ],
  [
    'an ES module without the extension',
    { ...runs('node', 'a.mjs'), 'a.mjs': 'import "./b"', 'b.js': '' },
    ['a.mjs:1:8 critical missing-import: the script loads "./b", which does not exist'],
  ],
  [
    'another letter case',
    { ...runs('node', 'a.js'), 'a.js': 'require("./Util")', 'util.js': '' },
    ['a.js:1:9 critical missing-import: the script loads "./Util", but the file is spelt "util.js"'],
  ],
  [
    'inside a function',
    { ...runs('node', 'a.js'), 'a.js': 'exports.f = () => require("./b")' },
    ['a.js:1:27 warning missing-import: the script loads "./b", which does not exist'],
  ],
  [
    'TypeScript',
    { ...runs('tsx', 'a.ts'), 'a.ts': 'import { b } from "./b";\nb();' },
    ['a.ts:1:19 critical missing-import: the script loads "./b", which does not exist'],
  ],
  [
    'a sourced file',
    { ...runs('bash', 'a.sh'), 'a.sh': 'source "${BASH_SOURCE%/*}/lib.sh"' },
    ['a.sh:1:8 critical missing-import: the script loads "lib.sh", which does not exist'],
  ],
  [
    'a Python module of a local package',
    { ...runs('python3', 'a.py'), 'a.py': 'from lib.b import c', 'lib/__init__.py': '' },
    ['a.py:1:1 critical missing-import: the script loads "lib.b", which does not exist'],
  ],
  [
    'a Python module in another folder',
    { ...runs('python3', 'hooks/a.py'), 'hooks/a.py': 'import shared', 'lib/shared.py': '' },
    ['hooks/a.py:1:1 critical missing-import: the script loads "shared", which does not exist'],
  ],
  [
    'a Python module in another letter case',
    { ...runs('python3', 'a.py'), 'a.py': 'import Util', 'util.py': '' },
    ['a.py:1:1 critical missing-import: the script loads "Util", but the file is spelt "util.py"'],
  ],
  [
    'a relative import in a package',
    { ...runs('python3', 'a.py'), 'a.py': 'import lib.b', 'lib/b.py': 'from . import c' },
    ['lib/b.py:1:1 critical missing-import: the script loads "lib/c.py", which does not exist'],
  ],
  [
    'a relative import in the script itself',
    { ...runs('python3', 'a.py'), 'a.py': 'from .b import c', 'b.py': '' },
    ['a.py:1:1 critical missing-import: the relative import ".b" fails in a file that is run as a script'],
  ],
  [
    'a tool of a skill',
    { ...skillBody('Run a.mjs.'), 'skills/ship/scripts/a.mjs': 'import "./b.mjs"' },
    ['skills/ship/scripts/a.mjs:1:8 critical missing-import: the script loads "./b.mjs", which does not exist'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  [
    'an installed package named as a folder is',
    { ...runs('uv run', 'mcp/server.py'), 'mcp/server.py': 'from mcp.types import Tool', 'mcp/__init__.py': '' },
  ],
  ['caught', { ...runs('node', 'a.js'), 'a.js': 'try { require("./local") } catch {}' }],
  [
    'a cycle, and JSON',
    { ...runs('node', 'a.js'), 'a.js': 'require("./b"); require("./c")', 'b.js': 'require("./a")', 'c.json': {} },
  ],
  [
    'TypeScript by its output name, and types',
    { ...runs('tsx', 'a.ts'), 'a.ts': 'import type { T } from "./t"; import "./b.js"', 'b.ts': '' },
  ],
  [
    'a folder added to the path of Python',
    {
      ...runs('python3', 'hooks/a.py'),
      'hooks/a.py': 'import sys\nsys.path.insert(0, "x")\nimport shared\nfrom core import b',
      'lib/shared.py': '',
      'core/b.py': '',
    },
  ],
  [
    'a sourced file whose $0 is the caller',
    { ...runs('sh', 'a.sh'), 'a.sh': '. "${0%/*}/lib/b.sh"', 'lib/b.sh': '. "${0%/*}/lib/c.sh"', 'lib/c.sh': '' },
  ],
  [
    'beside the target of a link',
    { ...runs('node', 'a.js'), 'a.js': '-> lib/a.js', 'lib/a.js': 'require("./b")', 'lib/b.js': '' },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  [
    'the letter case',
    { ...runs('node', 'a.mjs'), 'a.mjs': 'import "./Lib/b.js"', 'lib/b.js': '' },
    ['import "./lib/b.js"'],
  ],
])('fixes: %s', async (_, files, expected) => {
  expect(await fixesOf(files)).toEqual(expected);
});

const python = (code, files) => ({ ...runs('python3', 'a.py'), 'a.py': code, ...files });
const OPEN_PATH = 'import sys\nsys.path.insert(0, "x")\n';

test.each([
  ['a script that nothing names', { ...skill(), 'skills/ship/scripts/a.js': 'require("./b")' }, 'warning'],
  [
    'a module whose failure is caught',
    {
      ...runs('node', 'a.js'),
      'a.js': 'try { require("./b") } catch {}',
      'b.js': 'require("./c")',
      'c.js': 'require("./d")',
    },
    'warning',
  ],
  [
    'a module that is also loaded for certain',
    {
      ...hook(`node "${ROOT}/b.js"; node "${ROOT}/a.js"`),
      'a.js': 'try { require("./b") } catch {}',
      'b.js': 'require("./c")',
    },
    'critical',
  ],
  [
    'a folder, which an ES module cannot import',
    { ...runs('node', 'a.mjs'), 'a.mjs': 'import "./lib"', 'lib/index.js': '' },
    'critical',
  ],
  ['a parent package', python('import kit.sub.b', { 'kit/sub/b.py': 'from ..gone import c' }), 'critical'],
  ['a package that is surely meant', python(`${OPEN_PATH}import kit.gone`, { 'kit/__init__.py': '' }), 'critical'],
  [
    "a package of a project's hook",
    {
      ...projectHook('python3 "$CLAUDE_PROJECT_DIR/.claude/a.py"'),
      '.claude/a.py': 'import b',
      '.claude/b.py': 'import kit.gone',
      '.claude/kit/__init__.py': '',
    },
    'critical',
  ],
  [
    'a file that a script hands on, in a script that nothing names',
    { ...skill(), 'skills/ship/a.sh': '#!/bin/sh\nplace "$(dirname "$0")/b.js"', 'skills/ship/b.js': 'require("./c")' },
    'warning',
  ],
  [
    'a package with only a stub of the module',
    python('import kit.fast', { 'kit/__init__.py': '', 'kit/fast.pyi': '' }),
    'critical',
  ],
])('an import that fails in %s', async (_, files, severity) => {
  expect(await severitiesOf(files)).toEqual([`${severity} missing-import`]);
});

test.each([
  ['a compiled module', python('import kit.fast', { 'kit/__init__.py': '', 'kit/fast.cpython-312.so': '' })],
  ['a name that __init__.py defines', python('from kit import name', { 'kit/__init__.py': 'name = 1' })],
  ['a star', python('from kit import *', { 'kit/a.py': '' })],
  ['a folder as a member', python('from kit import sub', { 'kit/sub/a.py': '' })],
  ['a package that may be spread over several folders', python(`${OPEN_PATH}import kit.more`, { 'kit/a.py': '' })],
  [
    'what a vendored package loads',
    { ...runs('node', 'a.js'), 'a.js': 'require("./node_modules/b")', 'node_modules/b/index.js': 'require("./c")' },
  ],
  [
    'what a vendored program loads',
    { ...runs('node', 'node_modules/b/a.js'), 'node_modules/b/a.js': 'require("./c")' },
  ],
  [
    "the plugin's own folder as a package",
    {
      ...marketplaceOf({ name: 'demo', source: './' }, { name: 'kit', source: './kit' }),
      'kit/hooks/hooks.json': runs('python3', 'a.py')['hooks/hooks.json'],
      'kit/a.py': `${OPEN_PATH}import kit.b`,
      'kit/b.py': '',
    },
  ],
])('leaves alone %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('a name longer than any path is left alone', async () => {
  expect(await findingsOf({ ...runs('node', 'a.js'), 'a.js': `require("./${'b'.repeat(5000)}")` })).toEqual([]);
});
