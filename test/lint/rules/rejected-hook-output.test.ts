import { expect, test } from 'vitest';
import { hook, probed } from '../../support/probe.ts';

const answering = (output) => hook(`echo '${JSON.stringify(output)}'`, 'PreToolUse', 'WebFetch');

test('names the field that costs the hook its whole answer', async () => {
  expect(await probed(answering({ hookSpecificOutput: { permissionDecision: 'deny' } }))).toEqual([
    'hooks/hooks.json:9:24 critical rejected-hook-output: on PreToolUse for WebFetch, Claude Code drops all of its output: hookSpecificOutput.hookEventName is missing',
  ]);
});

test('a whole denial is clean', async () => {
  const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: 'deny' };
  expect(await probed(answering({ hookSpecificOutput }))).toEqual([]);
});
