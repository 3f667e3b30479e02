import type { ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { failuresOf } from './failures.ts';

export const hangingHook: ProbeRule = {
  id: 'hanging-hook',
  stage: 'probe',
  severity: 'critical',
  why: 'The session waits for the hook until its time-out, and then drops its answer. With a time-out under 5 s, or when the probe stopped waiting first, this is a WARNING.',
  bad: hookRunning('setInterval(() => {}, 1000);', 'SessionStart', { timeout: 5 }),
  good: hookRunning("console.log('Ready.');", 'SessionStart', { timeout: 5 }),
  checkEvidence: ({ hooks }) =>
    failuresOf(hooks, 'hook', ['hang'], 'make it end once it has read its input, or set "async": true for slow work'),
};
