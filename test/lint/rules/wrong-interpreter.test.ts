import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';
import { runs } from '../../support/programs.ts';

test.each([
  [
    'an enum under Node',
    { ...runs('node', 'a.ts'), 'a.ts': '\nenum A { B }' },
    ['a.ts:2:1 critical wrong-interpreter: Node only strips types, and cannot run an enum'],
  ],
  [
    'Python under bash',
    { ...runs('bash', 'a.py'), 'a.py': '#!/usr/bin/env python3\nprint(1)' },
    ['hooks/hooks.json:8:30 critical wrong-interpreter: "a.py" is Python, but is run by bash'],
  ],
  [
    'by the shebang',
    { ...runs('', 'a.py'), 'a.py': '#!/bin/bash\nprint(1)' },
    ['a.py:1:1 critical wrong-interpreter: "a.py" is Python, but is run by bash'],
  ],
  [
    'JSX under Node',
    { ...runs('node', 'a.tsx'), 'a.tsx': '<a />' },
    ['a.tsx:1:1 critical wrong-interpreter: Node only strips types, and cannot run JSX'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['an enum under a loader', { ...runs('node --import tsx', 'a.ts'), 'a.ts': 'enum A { B }' }],
  ['an enum in a string', { ...runs('node', 'a.ts'), 'a.ts': 'console.log(`\nenum A { B }`);' }],
  ['a shebang beats .sh', { ...runs('python3', 'a.sh'), 'a.sh': '#!/usr/bin/env python3\nprint(1)' }],
  [
    'a script that hands itself on',
    { ...runs('', 'a.py'), 'a.py': '#!/bin/sh\n""":"\nexec python3 "$0"\n"""\nprint(1)' },
  ],
  ['a shell script under Bun', { ...runs('bun', 'a.sh'), 'a.sh': 'echo a' }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
