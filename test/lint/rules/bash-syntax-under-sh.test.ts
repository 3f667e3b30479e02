import { expect, test } from 'vitest';
import { hook, skillBody } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { ROOT, runs, server } from '../../support/programs.ts';

test.each([
  [
    'a hook',
    hook('a=1; echo "${a:0:8}" &> /dev/null'),
    [
      'hooks/hooks.json:8:37 warning bash-syntax-under-sh: "${a:0:8}" needs bash, but this runs under /bin/sh, as does one more',
    ],
  ],
  [
    'sh -c in a server',
    server('sh', ['-c', 'source .env; tool']),
    ['.mcp.json:7:10 warning bash-syntax-under-sh: "source" needs bash, but this runs under /bin/sh'],
  ],
  [
    'a bash script under sh',
    { ...runs('sh', 'a.sh'), 'a.sh': '#!/bin/bash\nset -o pipefail\n[[ a ]]\n[[ b ]]' },
    ['a.sh:2:1 warning bash-syntax-under-sh: "set … pipefail" needs bash, but this runs under /bin/sh, as do 2 more'],
  ],
  [
    '#!/bin/sh',
    { ...runs('', 'a.sh'), 'a.sh': '#!/bin/sh\na=(1 2)' },
    ['a.sh:2:3 warning bash-syntax-under-sh: "name=( … )" needs bash, but this runs under /bin/sh'],
  ],
  [
    'sourced by a hook',
    { ...runs('.', 'a.sh'), 'a.sh': '#!/bin/bash\n[[ a ]]' },
    ['a.sh:2:1 warning bash-syntax-under-sh: "[[ … ]]" needs bash, but this runs under /bin/sh'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['bash -c', hook('bash -c "[[ a ]]"')],
  ['an inline command', skillBody('!`[[ a ]] && echo b`')],
  ['#!/bin/sh under bash', { ...runs('bash', 'a.sh'), 'a.sh': '#!/bin/sh\n[[ a ]]' }],
  [
    'a script that moves to bash',
    { ...runs('', 'a.sh'), 'a.sh': '#!/bin/sh\n[ -n "$BASH_VERSION" ] || exec bash "$0"\n[[ a ]]' },
  ],

  ['a file that a hook sources through bash', { ...hook(`bash -c '. "${ROOT}/a.sh"'`), 'a.sh': '[[ a ]]' }],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test("a skill's tool with no shebang is started by the model, from bash", async () => {
  const files = { ...skillBody('```sh\nscripts/a.sh\n```'), 'skills/ship/scripts/a.sh': '[[ a ]]' };
  expect(await severitiesOf(files)).toEqual(['warning invalid-shebang', 'warning script-not-executable']);
});
