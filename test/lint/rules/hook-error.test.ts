import { expect, test } from 'vitest';
import { hook, probed } from '../../support/probe.ts';

test('names the input on which the hook failed', async () => {
  expect(await probed(hook('! grep -q \'"Edit"\' || { echo no >&2; exit 3; }', 'PostToolUse', 'Write|Edit'))).toEqual([
    'hooks/hooks.json:9:24 warning hook-error: the hook exits with code 3: no (on PostToolUse for Edit)',
  ]);
});

test('a hook finds what the hooks of earlier events left for it', async () => {
  const on = (command) => [{ hooks: [{ type: 'command', command }] }];
  const hooks = { Stop: on('test -f "$CLAUDE_PLUGIN_DATA/x"'), SessionStart: on('touch "$CLAUDE_PLUGIN_DATA/x"') };
  expect(await probed({ 'hooks/hooks.json': { hooks } })).toEqual([]);
});
