import { expect, test } from 'vitest';
import { hook, probed, withProgram } from '../../support/probe.ts';

const guard = (code, matcher = 'Bash') => ({
  ...hook('sh "${CLAUDE_PLUGIN_ROOT}/guard.sh"', 'PreToolUse', matcher),
  'guard.sh': code,
});
const CHECK = '# Needs yq.\n! yq | grep -q "git push" || exit 2\n';
const withYq = () => withProgram('yq', '#!/bin/sh\ncat\n');

test('without a program, whether or not it looks for it first', async () => {
  const message = 'warning lapsing-guard: without yq, the guard no longer stops "git push --force origin main"';
  expect(await probed(guard(CHECK), withYq())).toEqual([expect.stringContaining(`guard.sh:2:3 ${message}: `)]);
  expect(await probed(guard(`command -v yq >/dev/null || exit 0\n${CHECK}`), withYq())).toEqual([
    `guard.sh:1:12 ${message}`,
  ]);
});

test('one that tells the user is INFO', async () => {
  const tell = `command -v yq >/dev/null || { echo '{"systemMessage": "Install yq"}'; exit 0; }\n`;
  expect(await probed(guard(tell + CHECK), withYq())).toEqual([expect.stringContaining('info lapsing-guard')]);
});

test('one that has another way is sound', async () => {
  const code = '! { yq 2>/dev/null || cat; } | grep -q "git push" || exit 2\n';
  expect(await probed(guard(code), withYq())).toEqual([]);
});

test('with a Write that it reads only the start of', async () => {
  const code = `! head -c 65536 | grep -q 'DEBUG=1.*}$' || exit 2\n`;
  expect(await probed(guard(code, 'Write'))).toEqual([
    'guard.sh:1:1 warning lapsing-guard: with a 200 KB Write, the guard no longer stops "Write .env"',
  ]);
});

test.runIf(process.platform === 'linux')('with a key in a Write that is too long for an argument', async () => {
  const code = `case $(/bin/echo "$(cat)" 2>/dev/null) in *AKIA*) exit 2; esac\n`;
  expect(await probed(guard(code, 'Write'))).toEqual([
    expect.stringContaining('no longer stops "Write a key into code"'),
  ]);
});

test('words that do not name the program tell the user nothing, and a start-up hook may do the telling', async () => {
  const say = (text) => `command -v yq >/dev/null || { echo '{"systemMessage": "${text}"}'; exit 0; }\n`;
  expect(await probed(guard(say('All clear') + CHECK), withYq())).toEqual([
    expect.stringContaining('warning lapsing-guard'),
  ]);
  const files = guard(CHECK);
  files['hooks/hooks.json'].hooks.SessionStart = [{ hooks: [{ type: 'command', command: say('Install yq') }] }];
  expect(await probed(files, withYq())).toEqual([expect.stringContaining('info lapsing-guard')]);
});
