import { expect, test } from 'vitest';
import { hook, hookRunning, probed, withProgram } from '../../support/probe.ts';

const withYq = () => withProgram('yq', '#!/bin/sh\ncat\n');
const SIZE =
  "import fs from 'node:fs';\nconst { size } = fs.statSync(JSON.parse(fs.readFileSync(0)).transcript_path);\n";

test('names the one program that it cannot do without', async () => {
  expect(await probed(hook('command -v bc python >/dev/null; yq >/dev/null', 'Stop'), withYq())).toEqual([
    expect.stringMatching(
      /warning fragile-hook: without yq, the hook exits with code 127: .*yq: .*not found \(on Stop\)$/,
    ),
  ]);
});

test('a hook that looks for its program first is sound', async () => {
  expect(await probed(hook('command -v yq >/dev/null || exit 0; yq >/dev/null', 'Stop'), withYq())).toEqual([]);
});

test('a long transcript', async () => {
  expect(await probed(hookRunning(`${SIZE}if (size > 19e6 && size < 21e6) process.exit(3);`, 'Stop'))).toEqual([
    'hooks/run.mjs:2:61 warning fragile-hook: with a 20 MB transcript, the hook exits with code 3 (on Stop)',
  ]);
});

test('another decision may be meant', async () => {
  expect(await probed(hookRunning(`${SIZE}if (size > 1e6) process.exit(2);`, 'UserPromptSubmit'))).toEqual([
    expect.stringContaining('info fragile-hook: with a 20 MB transcript, the hook blocks what it otherwise lets pass'),
  ]);
});

test.runIf(process.platform === 'linux')(
  'input that is too long for an argument, though the hook exits 0',
  async () => {
    expect(await probed(hook('/bin/echo "$(cat)" >/dev/null; true', 'PostToolUse', 'Write'))).toEqual([
      expect.stringMatching(/with a 200 KB Write, the hook goes on after an error: .*Argument list too long/),
    ]);
  },
);

test('a hook that misses what an earlier event left is not blamed on the condition', async () => {
  const on = (command, matcher) => [{ matcher, hooks: [{ type: 'command', command }] }];
  const hooks = { PreToolUse: on('touch ~/seen', 'Read'), PostToolUse: on('test -f ~/seen', 'Write') };
  expect(await probed({ 'hooks/hooks.json': { hooks } })).toEqual([]);
});

test('a line on which a guard fails too is one finding', async () => {
  const run = [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/run.sh"' }] }];
  const files = {
    'hooks/hooks.json': { hooks: { PostToolUse: run, PreToolUse: run } },
    'run.sh': '! yq | grep -q "git push" || exit 2\n',
  };
  expect(await probed(files, withYq())).toEqual([expect.stringContaining('lapsing-guard')]);
});
