import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';
import { execHook, ROOT, server, SH } from '../../support/programs.ts';

test.each([
  [
    'a server',
    server('npx -y tool'),
    ['.mcp.json:4:18 critical shell-syntax-without-shell: "npx -y tool" is taken as the name of one program'],
  ],
  [
    'a script',
    { ...execHook(`${ROOT}/a.sh now`), 'a.sh': SH },
    [
      'hooks/hooks.json:8:24 critical shell-syntax-without-shell: "${CLAUDE_PLUGIN_ROOT}/a.sh now" is taken as the name of one program',
    ],
  ],
  [
    'quotes',
    { ...execHook(`"${ROOT}/a.sh"`), 'a.sh': SH },
    [
      'hooks/hooks.json:8:24 critical shell-syntax-without-shell: ""${CLAUDE_PLUGIN_ROOT}/a.sh"" is taken as the name of one program',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['a space in the path', { ...server(`${ROOT}/my tools/a.sh`), 'my tools/a.sh': SH }],
  ['a path with a space', server('/srv/my tools/node')],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('finds quotes and operators in args', async () => {
  expect(await findingsOf({ ...execHook('sh', `"${ROOT}/a.sh"`, '|', 'cat'), 'a.sh': SH })).toEqual([
    'hooks/hooks.json:10:15 critical shell-syntax-without-shell: the quotes become part of this path',
    'hooks/hooks.json:11:15 warning shell-syntax-without-shell: "|" is handed to the program as text',
  ]);
});

test.each([
  ['ssh', ['box', 'cd', 'app', '&&', 'serve']],
  ['sh', ['-c', `"${ROOT}/a.sh"`]],
])('allows them where %s hands them to a shell', async (program, words) => {
  expect(await findingsOf({ ...server(program, words), 'a.sh': SH })).toEqual([]);
});
