import type { ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { failuresOf } from './failures.ts';

export const hangingHook: ProbeRule = {
  id: 'hanging-hook',
  stage: 'probe',
  severity: 'critical',
  why: 'The session waits for the hook until its time-out, and then drops its answer. For a hook that ends a little late, or when the probe stops waiting before Claude Code would, this is a WARNING.',
  bad: hookRunning('setInterval(() => {}, 1000);', 'SessionStart', { timeout: 1 }),
  good: hookRunning("console.log('Ready.');", 'SessionStart', { timeout: 10 }),
  checkEvidence: ({ hooks }) =>
    failuresOf(
      hooks,
      'hook',
      ['hang', 'late'],
      'make it end once it has read its input, or set "async": true for slow work',
    ),
};
