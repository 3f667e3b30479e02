import type { ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { failuresOf } from './failures.ts';

export const crashingHook: ProbeRule = {
  id: 'crashing-hook',
  stage: 'probe',
  severity: 'critical',
  why: 'Once installed, the hook cannot start or throws an error. A guard that crashes lets the tool run, or blocks every call when its interpreter exits 2. A crash that our input or this machine might explain is a WARNING.',
  bad: hookRunning('console.log(greeting);'),
  good: hookRunning("console.log('Ready.');"),
  checkEvidence: ({ hooks }) =>
    failuresOf(
      hooks,
      'hook',
      ['crash'],
      'an install has only the files that git tracks in the plugin, and runs in a new project',
    ),
};
