import type { ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { failuresOf } from './failures.ts';

export const hookError: ProbeRule = {
  id: 'hook-error',
  stage: 'probe',
  severity: 'warning',
  why: 'The hook ends with an exit code that is neither success nor a block. The user sees a hook error, and Claude Code goes on.',
  bad: hookRunning("console.log('Ready.');\nprocess.exitCode = 3;"),
  good: hookRunning("console.log('Ready.');"),
  checkEvidence: ({ hooks }) =>
    failuresOf(
      hooks,
      'hook',
      ['error'],
      'exit 0 when there is nothing to do, and 2 to block on an event that can be blocked',
    ),
};
