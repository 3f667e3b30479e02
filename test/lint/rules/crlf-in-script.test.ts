import { expect, test } from 'vitest';
import { skill } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { fixesOf, runs } from '../../support/programs.ts';

test.each([
  [
    'a shebang',
    { ...runs('', 'a.py'), 'a.py': '#!/usr/bin/env python3\r\nprint(1)\r\n' },
    ['a.py:1:1 critical crlf-in-script: the shebang line ends in a carriage return'],
  ],
  [
    'a branch',
    { ...runs('bash', 'a.sh'), 'a.sh': 'if true; then\r\n  echo a\r\nfi\r\n' },
    ['a.sh:1:1 critical crlf-in-script: the shell script has CRLF line ends'],
  ],
  [
    'a here-document is taken to mean them',
    { ...runs('bash', 'a.sh'), 'a.sh': "cat <<-'EOF'\n\tdo\r\n\tEOF\n" },
    ['a.sh:1:1 info crlf-in-script: a here-document has CRLF line ends, though the script has LF'],
  ],
  [
    'a line after a here-document',
    { ...runs('bash', 'a.sh'), 'a.sh': 'cat <<EOF\na\nEOF\nexit 0\r\n' },
    ['a.sh:1:1 critical crlf-in-script: the shell script has CRLF line ends'],
  ],
  [
    'a line after a shift',
    { ...runs('bash', 'a.sh'), 'a.sh': 'echo $((1 << n))\nexit 0\r\n' },
    ['a.sh:1:1 critical crlf-in-script: the shell script has CRLF line ends'],
  ],
  [
    'simple commands',
    { ...runs('bash', 'a.sh'), 'a.sh': 'echo a\r\n' },
    ['a.sh:1:1 warning crlf-in-script: the shell script has CRLF line ends'],
  ],
  [
    'a script that nothing names',
    { ...skill(), 'skills/ship/scripts/a.sh': 'exit 0\r\n' },
    ['skills/ship/scripts/a.sh:1:1 warning crlf-in-script: the shell script has CRLF line ends'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['Python through its interpreter', { ...runs('python3', 'a.py'), 'a.py': '#!/usr/bin/env python3\r\nprint(1)\r\n' }],
  [
    'env -S, which takes it for a space',
    { ...runs('', 'a.py'), 'a.py': '#!/usr/bin/env -S python3 -u\r\nprint(1)\r\n' },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['the line ends', { ...runs('bash', 'a.sh'), 'a.sh': 'echo a\r\n' }, [{ kind: 'line-ends', file: 'a.sh' }]],
])('fixes: %s', async (_, files, expected) => {
  expect(await fixesOf(files)).toEqual(expected);
});
