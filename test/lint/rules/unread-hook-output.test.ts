import { expect, test } from 'vitest';
import { hook, probed } from '../../support/probe.ts';

const answering = (output) => hook(`echo '${JSON.stringify(output)}'`, 'UserPromptSubmit');

test('context at the top level is lost', async () => {
  expect(await probed(answering({ additionalContext: 'Be brief.' }))).toEqual([
    'hooks/hooks.json:8:24 warning unread-hook-output: Claude Code does not read additionalContext on UserPromptSubmit (on UserPromptSubmit)',
  ]);
});

test('a copy for another host, or a note of its own, loses nothing', async () => {
  const hookSpecificOutput = { hookEventName: 'UserPromptSubmit', additionalContext: 'Be brief.' };
  expect(await probed(answering({ additional_context: 'Be brief.', hookSpecificOutput }))).toEqual([]);
  expect(await probed(answering({ status: 'ok' }))).toEqual([]);
});

test('a hook that prints its input back asks for nothing', async () => {
  expect(await probed(hook('cat', 'PreToolUse', 'Bash'))).toEqual([]);
});

test('most of a long text never reaches the model', async () => {
  expect(await probed(hook('printf %010001d 0', 'UserPromptSubmit'))).toEqual([
    expect.stringMatching(/warning unread-hook-output: its text has 10,001 characters/),
  ]);
});

test('a hook that decides has been heard', async () => {
  const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: 'allow' };
  expect(
    await probed(hook(`echo '${JSON.stringify({ approve: true, hookSpecificOutput })}'`, 'PreToolUse', 'Bash')),
  ).toEqual([]);
});
