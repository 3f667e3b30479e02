import { expect, test } from 'vitest';
import { skill, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { runs } from '../../support/programs.ts';

test.each([
  [
    'a tool with template in its name',
    { ...skillBody('Run fill_template.js.'), 'skills/ship/scripts/fill_template.js': 'f(;' },
    ['skills/ship/scripts/fill_template.js:1:3 critical script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'shell',
    { ...runs('bash', 'a.sh'), 'a.sh': 'if true; then\n  echo a\n' },
    ["a.sh:2:9 critical script-syntax-error: syntax error: expected 'fi' to close 'if'"],
  ],
  [
    'JavaScript',
    { ...runs('node', 'a.js'), 'a.js': 'let a;\nlet a;' },
    ["a.js:2:5 critical script-syntax-error: syntax error: identifier 'a' has already been declared"],
  ],
  [
    'TypeScript',
    { ...runs('bun', 'a.ts'), 'a.ts': 'const a: string = ;' },
    ['a.ts:1:19 critical script-syntax-error: syntax error: expression expected'],
  ],
  [
    'an imported Python module',
    { ...runs('python3', 'a.py'), 'a.py': 'import b', 'b.py': 'a = 1\nreturn a' },
    ["b.py:2:1 critical script-syntax-error: syntax error: 'return' outside function"],
  ],
  [
    'no extension',
    { ...runs('node', 'a'), a: 'f(;' },
    ['a:1:3 critical script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'a program in bin',
    { 'bin/a': '#!/usr/bin/env node\nf(;' },
    ['bin/a:2:3 critical script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'a tool of a skill',
    { ...skillBody('Run a.js.'), 'skills/ship/scripts/a.js': 'f("{{name}}";' },
    ['skills/ship/scripts/a.js:1:13 critical script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'a file that nothing names',
    { ...skill(), 'skills/ship/a.js': 'f(;' },
    ['skills/ship/a.js:1:3 warning script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'a file whose name is only a part of one that the skill names',
    { ...skillBody('Run data.js, then a.json.'), 'skills/ship/scripts/a.js': 'f(;' },
    ['skills/ship/scripts/a.js:1:3 warning script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'a file whose name is a word of the text',
    { ...skillBody('Then check it.'), 'skills/ship/scripts/check': '#!/usr/bin/env node\nf(;' },
    ['skills/ship/scripts/check:2:3 warning script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'a file with no extension, named with its folder',
    { ...skillBody('Run `node scripts/check`.'), 'skills/ship/scripts/check': '#!/usr/bin/env node\nf(;' },
    ['skills/ship/scripts/check:2:3 critical script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'an example that the skill says to run',
    { ...skillBody('Run `node ${CLAUDE_SKILL_DIR}/examples/a.js`.'), 'skills/ship/examples/a.js': 'f(;' },
    ['skills/ship/examples/a.js:1:3 critical script-syntax-error: syntax error: unexpected token'],
  ],
  [
    'UTF-16',
    { ...runs('node', 'a.js'), 'a.js': Buffer.from('\ufefff();', 'utf16le') },
    [
      'a.js:1:1 critical script-syntax-error: syntax error: the file is saved as UTF-16, which its interpreter cannot read',
    ],
  ],
  [
    'Python that is not UTF-8',
    { ...runs('python3', 'a.py'), 'a.py': Buffer.from('a = "é"', 'latin1') },
    [
      'a.py:1:6 critical script-syntax-error: syntax error: the file is not saved as UTF-8, and declares no other encoding',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  [
    'templates and examples',
    {
      ...skill(),
      'skills/ship/templates/a.js': 'f(;',
      'skills/ship/examples/a.py': 'def',
      'skills/ship/scripts/a.template.sh': 'if',
      'skills/ship/scripts/b.js': 'const a = {{ value }};',
    },
  ],
  [
    'JSX in a skill',
    {
      ...skill(),
      'skills/ship/a.js': 'export const A = () => <a />;',
      'skills/ship/b.tsx': 'export const B = (b: B) => <b />;',
    },
  ],
  ['a BOM and CRLF', { ...runs('python3', 'a.py'), 'a.py': '\ufeffif 1:\r\n  pass\r\n' }],
  ['another shell', { ...runs('', 'a.sh'), 'a.sh': '#!/usr/bin/env zsh\nfor a (1 2) echo $a' }],
  [
    'Python in the encoding that it declares',
    { ...runs('python3', 'a.py'), 'a.py': Buffer.from('# coding: latin-1\nprint("é")', 'latin1') },
  ],
  ['types in a file with no extension', { ...runs('', 'a'), a: '#!/usr/bin/env bun\nlet a: number = 1;' }],
  ['the body of a workflow', { ...skill(), 'skills/ship/workflow.mjs': 'export const meta = {};\nreturn 1;' }],
  ['type declarations', { ...skill(), 'skills/ship/scripts/a.d.ts': 'let = = ;' }],
  ["a file with no extension outside a skill's scripts", { ...skill(), 'skills/ship/data/a': '#!/bin/sh\nif' }],
  ['a workflow with no meta object', { ...skill(), 'skills/ship/workflow.mjs': 'return 1;' }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['a sourced file with no extension', { ...runs('.', 'lib'), lib: 'if' }],
  ['a file with no extension that a hook runs', { ...runs('sh', 'a'), a: 'if' }],
])('finds %s', async (_, files) => {
  expect(await severitiesOf(files)).toEqual(['critical script-syntax-error']);
});

test("a file with no extension in a skill's scripts is read by its shebang", async () => {
  expect(await severitiesOf({ ...skill(), 'skills/ship/scripts/lint': '#!/bin/sh\nif' })).toEqual([
    'warning script-syntax-error',
  ]);
});

test('a workflow may return, and no more', async () => {
  expect(await severitiesOf({ ...skill(), 'skills/ship/workflow.mjs': 'f(;' })).toEqual([
    'warning script-syntax-error',
  ]);
});
