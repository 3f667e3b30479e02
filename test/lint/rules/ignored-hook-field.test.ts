import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { skillHook } from '../../support/programs.ts';

test.each([
  [
    'a matcher in the handler',
    hook({ type: 'command', command: 'true', matcher: 'Bash' }),
    ['hooks/hooks.json:9:13 warning ignored-hook-field: "matcher" is ignored here'],
  ],
  [
    'a time-out with a unit',
    hook({ type: 'command', command: 'true', timeoutMs: 5 }),
    ['hooks/hooks.json:9:13 warning ignored-hook-field: "timeoutMs" is ignored here'],
  ],
  [
    'once outside a skill',
    hook({ type: 'command', command: 'true', once: true }),
    ['hooks/hooks.json:9:13 warning ignored-hook-field: "once" is ignored here'],
  ],
  [
    'a field of another type',
    hook({ type: 'prompt', prompt: 'Done?', async: true }, 'Stop'),
    ['hooks/hooks.json:9:13 warning ignored-hook-field: "async" is ignored here'],
  ],
  [
    'fields on the group',
    {
      'hooks/hooks.json': {
        hooks: { PreToolUse: [{ tools: 'Bash', timeout: 5, hooks: [{ type: 'command', command: 'true' }] }] },
      },
    },
    [
      'hooks/hooks.json:5:9 warning ignored-hook-field: "tools" is ignored here',
      'hooks/hooks.json:6:9 warning ignored-hook-field: "timeout" is ignored here',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a field that may be newer than our table',
    hook({ type: 'command', command: 'true', rewakeSummary: 'x', description: 'y' }),
  ],
  ['a once that asks for nothing', hook({ type: 'command', command: 'true', once: false })],
  ['once in a skill', skillHook('echo done\n          once: true')],
  [
    'a note on the group',
    { 'hooks/hooks.json': { hooks: { Stop: [{ comment: 'a', hooks: [{ type: 'command', command: 'true' }] }] } } },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
