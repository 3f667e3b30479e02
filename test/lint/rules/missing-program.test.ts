import { expect, test } from 'vitest';
import { severitiesOf } from '../../support/lint.ts';
import { hook } from '../../../eval/lint/examples.ts';
import { briefFindingsOf, projectHook, ROOT, runs, scriptHook, server } from '../../support/programs.ts';

const PYTHON = 'a stock Linux or macOS system has no "python"';
const on = (...platforms) => ({ 'config.json': { portability: { platforms } } });
const A = { 'a.py': '' };

test.each([
  [{ ...runs('python', 'a.py'), ...A }, `hooks/hooks.json:8 warning ${PYTHON}`],
  [{ ...hook(`python "${ROOT}/a.py" || true`), ...A }, `hooks/hooks.json:8 warning ${PYTHON}`],
  [server('python', ['-m', 'db']), `.mcp.json:4 warning ${PYTHON}`],
  [{ ...runs('', 'a.py'), 'a.py': '#!/usr/bin/env python\n' }, `a.py:1 warning ${PYTHON}`],
  [scriptHook('sh', 'exec python -V\npython -V'), `hook.sh:1 warning ${PYTHON}`],
  [scriptHook('js', 'require("node:child_process").execSync("python -V")'), `hook.js:1 warning ${PYTHON}`],
  [
    scriptHook('py', 'import subprocess\nsubprocess.run(["afplay", "a.wav"])'),
    'hook.py:2 warning a stock Linux system has no "afplay"',
  ],
  [
    hook('powershell.exe -Command a'),
    'hooks/hooks.json:8 warning a stock Linux or macOS system has no "powershell.exe"',
  ],
  [server('cmd', ['/c', 'npx', 'db']), '.mcp.json:4 warning a stock Linux or macOS system has no "cmd"'],
  [hook('timeout 5 make'), 'hooks/hooks.json:8 warning a stock macOS system has no "timeout"'],
  [{ ...hook('python3 -V'), ...on('windows') }, 'hooks/hooks.json:8 warning a stock Windows system has no "python3"'],
  [{ ...hook('jq .tool_input'), ...on('windows') }, 'hooks/hooks.json:8 warning a stock Windows system has no "jq"'],
  [projectHook('python -V'), `.claude/settings.json:8 info ${PYTHON}`],
  [
    hook('/opt/homebrew/bin/node -v'),
    'hooks/hooks.json:8 warning "/opt/homebrew/bin/node" is where one machine has this program',
  ],
  [server('C:\\Tools\\db.exe'), '.mcp.json:4 warning "C:\\Tools\\db.exe" is where one machine has this program'],
  [
    scriptHook('sh', '"$HOME/.nvm/versions/node/v20/bin/node" -v'),
    'hook.sh:1 warning "~/.nvm/versions/node/v20/bin/node" is where one machine has this program',
  ],
  [
    scriptHook('py', 'LOG = "/Users/ann/log"\nopen(LOG)'),
    'hook.py:2 warning the script uses "/Users/ann/log", a path of one machine',
  ],
  [
    { ...server('uvx', ['kit@1', 'serve']), ...hook('kit check') },
    'hooks/hooks.json:8 warning "kit" is not on the PATH of a user for whom the server fetches it with uvx',
  ],
])('finds %#', async (files, expected) => {
  expect(await briefFindingsOf(files)).toEqual([expected]);
});

test.each([
  ['a program that is looked for', scriptHook('sh', 'if command -v osascript; then osascript -e a; fi')],
  ['one that a function looks for', scriptHook('sh', 'has timeout && timeout 5 make')],
  ['a test of the system', scriptHook('sh', 'case $(uname) in Darwin) afplay a;; esac')],
  [
    'a test of the system in Node',
    scriptHook('js', 'if (process.platform === "darwin") require("child_process").exec("afplay a")'),
  ],
  ['a rival', hook('python3 -V || python -V')],
  ['a sound that may fail', hook('afplay a || true')],
  [
    'a caught failure',
    scriptHook('py', 'import subprocess\ntry:\n  subprocess.run(["afplay"])\nexcept OSError:\n  pass'),
  ],
  ['a function of that name', scriptHook('sh', 'say() { echo "$1"; }; say a')],
  ["uv's Python", hook('uv run python -V')],
  ['a virtual environment', scriptHook('sh', '. "$CLAUDE_PLUGIN_DATA/bin/activate"; python -V')],
  ['a program that the hook fetches too', { ...server('uvx', ['kit']), ...hook('uvx kit check') }],
  ['a plugin for one system', { ...hook('afplay a'), ...on('macos') }],
  ['an install path that is tested', hook('[ -x /opt/homebrew/bin/node ] && /opt/homebrew/bin/node -v')],
  ['a test of $OSTYPE', scriptHook('sh', 'case $OSTYPE in darwin*) afplay a;; esac')],
  ["one machine's settings", projectHook('python -V', 'settings.local.json')],
])('allows %s', async (_, files) => {
  expect(await briefFindingsOf(files)).toEqual([]);
});

test.each([
  ['Needs macOS.', 'info'],
  ['For macOS and Linux.', 'warning'],
])('with the README %j, a program of macOS is %s', async (readme, severity) => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'afplay /tmp/done.aiff' }] }] };
  expect(await severitiesOf({ 'hooks/hooks.json': { hooks }, 'README.md': `${readme}\n` })).toEqual([
    `${severity} missing-program`,
  ]);
});

test('a program that a server fetches is reported once in a file', async () => {
  const files = { ...server('uvx', ['kit@1', 'serve']), ...scriptHook('sh', 'kit check\nkit report') };
  expect(await severitiesOf(files)).toEqual(['warning missing-program']);
});

const LOOKS = 'command -v python || exit 0';
const SOURCES = `. "${ROOT}/lib.sh"`;

test.each([
  ['its caller looks for it', scriptHook('sh', `${LOOKS}\n${SOURCES}`), []],
  ['the command looks for it', hook(`${LOOKS}; ${SOURCES}`), []],
  ["its caller's caller asks for the system", { ...scriptHook('sh', `uname\nsh "${ROOT}/b.sh"`), 'b.sh': SOURCES }, []],
  [
    'its caller looks for another',
    scriptHook('sh', `command -v jq || exit 0\n${SOURCES}`),
    ['warning missing-program'],
  ],
  [
    'only one of two callers looks',
    { ...hook(`sh "${ROOT}/a.sh"; sh "${ROOT}/b.sh"`), 'a.sh': `${LOOKS}\n${SOURCES}`, 'b.sh': SOURCES },
    ['warning missing-program'],
  ],
])('a program in a sourced file, when %s', async (_, files, expected) => {
  expect(await severitiesOf({ ...files, 'lib.sh': 'python -V\n' })).toEqual(expected);
});
