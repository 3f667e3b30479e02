import type { ProbeRule } from './evidence.ts';
import { serverRunning } from './examples.ts';
import { failuresOf } from './failures.ts';

export const failingServer: ProbeRule = {
  id: 'failing-server',
  stage: 'probe',
  severity: 'critical',
  why: 'The server ends, or answers wrongly, before it has listed its tools. Claude Code marks it as failed. A failure that this machine might explain is a WARNING.',
  bad: serverRunning("throw new Error('no settings');"),
  good: serverRunning(),
  checkEvidence: ({ servers }) =>
    failuresOf(
      servers,
      'server',
      ['crash', 'error'],
      "it must start from the files that git tracks, with the user's project as its working folder",
    ),
};
