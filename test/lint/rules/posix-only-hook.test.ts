import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { lintPlugin } from '../../support/lint.ts';
import { execHook, ROOT, runs, SH } from '../../support/programs.ts';

const FILES = { 'a.sh': SH, 'a.js': '#!/usr/bin/env node\n', 'a.cmd': SH };
const messagesOf = async (files, platforms = ['linux', 'windows']) =>
  (await lintPlugin({ ...FILES, ...files, 'config.json': { portability: { platforms } } })).findings.map(
    ({ rule, message }) => `${rule}: ${message}`,
  );
const NODE = `node "${ROOT}/a.js"`;

test.each([
  [runs('bash', 'a.sh'), '"bash" is a POSIX program'],
  [runs('', 'a.js'), 'the script is started by its shebang'],
  [hook({ type: 'command', command: NODE, shell: 'bash' }), '"shell" is "bash"'],
  [hook(`[ -f a ] && ${NODE}`), '"[" is a POSIX program'],
  [hook('node "$CLAUDE_PLUGIN_ROOT/a.js"'), '"$CLAUDE_PLUGIN_ROOT" is a variable of a POSIX shell'],
  [hook(`${NODE} 2>/dev/null`), '"/dev/null" is a POSIX device'],
  [hook(`MODE=fast ${NODE}`), 'a variable is set as in a POSIX shell'],
  [{ ...runs('', 'bin/check'), 'bin/check': SH }, 'the script is started by its shebang'],
])('finds %#', async (files, what) => {
  expect(await messagesOf(files)).toEqual([`posix-only-hook: ${what}, so the hook fails on Windows without Git Bash`]);
  expect(await messagesOf(files, ['linux', 'macos'])).toEqual([]);
});

test('finds a shim that is started without a shell', async () => {
  expect(await messagesOf(execHook('npx', 'prettier'))).toEqual([
    'posix-only-hook: "npx" is no executable, so the hook fails on Windows',
  ]);
});

const pair = [
  { type: 'command', command: `bash "${ROOT}/a.sh"` },
  { type: 'command', command: 'Write-Host a', shell: 'powershell' },
];

test.each([
  ['Node', hook(NODE)],
  ['Node without a shell', execHook('node', `${ROOT}/a.js`)],
  ['a shim in a shell', hook('npx prettier --check .')],
  ['a file that cmd reads too', runs('', 'a.cmd')],
  ['a hook for each system', { 'hooks/hooks.json': { hooks: { Stop: [{ hooks: pair }] } } }],
  [
    'a task, which npm runs in a shell of its own',
    { ...hook(`npm --prefix "${ROOT}" run check`), 'package.json': { scripts: { check: 'grep -c a b' } } },
  ],
])('allows %s', async (_, files) => {
  expect(await messagesOf(files)).toEqual([]);
});

test('finds a batch file that is started without a shell', async () => {
  expect(await messagesOf(execHook(`${ROOT}/a.cmd`))).toEqual([
    'posix-only-hook: "a.cmd" is no executable, so the hook fails on Windows',
  ]);
});
