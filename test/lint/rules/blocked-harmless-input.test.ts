import { expect, test } from 'vitest';
import { skillWith } from '../../../eval/lint/examples.ts';
import { hook, probed } from '../../support/probe.ts';

test('a block in JSON stops every prompt too', async () => {
  expect(await probed(hook(`echo '{"decision": "block", "reason": "No."}'`, 'UserPromptSubmit'))).toEqual([
    'hooks/hooks.json:8:24 critical blocked-harmless-input: the hook blocks every harmless prompt: No.',
  ]);
});

test('a guard that lets no call of a tool pass is a warning', async () => {
  expect(await probed(hook('echo "not allowed" >&2; exit 2', 'PreToolUse', 'Bash'))).toEqual([
    'hooks/hooks.json:9:24 warning blocked-harmless-input: the hook blocks every harmless Bash call: not allowed',
  ]);
});

test('one that objects to some harmless input, or only once, has chosen to', async () => {
  expect(await probed(hook(`! grep -q '"ls"' || exit 2`, 'PreToolUse', 'Bash'))).toEqual([]);
  expect(await probed(hook('test -f ~/told || { touch ~/told; exit 2; }', 'UserPromptSubmit'))).toEqual([]);
  expect(await probed(hook('exit 2', 'PreToolUse', 'WebFetch'))).toEqual([]);
});

test('a skill may forbid a tool', async () => {
  const fields = 'hooks:\n  PreToolUse:\n    - matcher: Write\n      hooks: [{ type: command, command: exit 2 }]';
  expect(await probed(skillWith(fields))).toEqual([expect.stringContaining('info blocked-harmless-input')]);
});

test('one that blocks until it has a setting is not run in full', async () => {
  const command = 'test -n "$SCAN_KEY" || { echo "SCAN_KEY fehlt" >&2; exit 2; }';
  expect(await probed(hook(command, 'UserPromptSubmit'))).toEqual([
    'skipped secret: UserPromptSubmit hook: it needs a value for SCAN_KEY',
  ]);
});

test('a guard may forbid work on the main branch', async () => {
  const command = 'test "$(git branch --show-current)" = feature/notes || exit 2';
  expect(await probed(hook(command, 'PreToolUse', 'Write'))).toEqual([]);
});
