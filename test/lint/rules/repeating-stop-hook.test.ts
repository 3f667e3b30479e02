import { expect, test } from 'vitest';
import { hook, probed } from '../../support/probe.ts';

test('a subagent can be kept going too', async () => {
  expect(await probed(hook('echo More >&2; exit 2', 'SubagentStop'))).toEqual([
    'hooks/hooks.json:8:24 warning repeating-stop-hook: the SubagentStop hook keeps the model going each time, though stop_hook_active is true',
  ]);
});

test('a hook that counts its own blocks comes to an end', async () => {
  expect(await probed(hook('echo >>count; [ $(wc -l <count) -gt 3 ] || exit 2', 'Stop'))).toEqual([]);
});
