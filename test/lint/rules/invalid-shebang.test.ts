import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { ROOT, runs, server, SH } from '../../support/programs.ts';

test.each([
  [
    'a byte-order mark',
    { ...hook(`chmod +x "${ROOT}/a.sh"; "${ROOT}/a.sh"`), 'a.sh': `\ufeff${SH}` },
    ['a.sh:1:1 critical invalid-shebang: a byte-order mark comes before "#!"'],
  ],
  [
    'none in Python',
    { ...hook(`chmod +x "${ROOT}/a.py"; "${ROOT}/a.py"`), 'a.py': 'print(1)' },
    ['a.py:1:1 critical invalid-shebang: the script is run directly, but has no shebang'],
  ],
  [
    'on the second line',
    { ...hook(`chmod +x "${ROOT}/a.sh"; "${ROOT}/a.sh"`), 'a.sh': `\n${SH}` },
    ['a.sh:1:1 warning invalid-shebang: the shebang is not at the very start of the file'],
  ],
  [
    'none for a server, and no run bit',
    { ...server(`${ROOT}/a.sh`), 'a.sh': 'echo a' },
    [
      'a.sh:1:1 critical invalid-shebang: the script is run directly, but has no shebang',
      'a.sh:1:1 critical script-not-executable: the script is run directly, but has no run bit',
    ],
  ],
  [
    'a relative path',
    { ...runs('', 'a.sh'), 'a.sh': '#!bin/bash\n' },
    ['a.sh:1:1 critical invalid-shebang: the shebang names "bin/bash", which is not an interpreter that users have'],
  ],
  [
    'two words after env',
    { ...runs('', 'a.py'), 'a.py': '#!/usr/bin/env python3 -u\n' },
    ['a.py:1:1 critical invalid-shebang: Linux takes "python3 -u" as one program name'],
  ],
  [
    'a misspelt program',
    { ...runs('', 'a.py'), 'a.py': '#!/usr/bin/env pyhton3\n' },
    ['a.py:1:1 critical invalid-shebang: the shebang names "pyhton3"'],
  ],
  [
    'a path of one system',
    { ...runs('', 'a.js'), 'a.js': '#!/opt/homebrew/bin/node\n' },
    ['a.js:1:1 warning invalid-shebang: the shebang names "/opt/homebrew/bin/node", which many machines lack'],
  ],
  [
    'env with no program',
    { ...runs('', 'a.sh'), 'a.sh': '#!/usr/bin/env\n' },
    [
      'a.sh:1:1 critical invalid-shebang: the shebang names "/usr/bin/env", which is not an interpreter that users have',
    ],
  ],
  [
    'a slip in the path',
    { ...runs('', 'a.sh'), 'a.sh': '#!/user/bin/env bash\n' },
    [
      'a.sh:1:1 critical invalid-shebang: the shebang names "/user/bin/env", which is not an interpreter that users have',
    ],
  ],
  [
    'a program that the model may never start',
    { 'bin/a': '#!bin/bash\n' },
    ['bin/a:1:1 warning invalid-shebang: the shebang names "bin/bash", which is not an interpreter that users have'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['env -S', { ...runs('', 'a.py'), 'a.py': '#!/usr/bin/env -S uv run --script\nimport requests' }],
  ['an option', { ...runs('', 'a.sh'), 'a.sh': '#! /bin/bash -e\n' }],
  ['through an interpreter', { ...runs('node', 'a.js'), 'a.js': '#!node\n' }],
  ['a real program with a name like bash', { ...runs('', 'a'), a: '#!/usr/bin/env rbash\n' }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
