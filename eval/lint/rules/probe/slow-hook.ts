import type { ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { failuresOf } from './failures.ts';

export const slowHook: ProbeRule = {
  id: 'slow-hook',
  stage: 'probe',
  severity: 'warning',
  why: 'The hook took 2 s or more, twice in a row, on a tool call, a prompt or the start of a session. The user waits that long each time.',
  bad: hookRunning('setTimeout(() => {}, 2000);'),
  good: hookRunning('setTimeout(() => {}, 20);'),
  checkEvidence: ({ hooks }) =>
    failuresOf(hooks, 'hook', ['slow'], 'set "async": true if nothing needs its answer, or keep its result for later'),
};
