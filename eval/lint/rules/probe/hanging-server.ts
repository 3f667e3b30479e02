import type { ProbeRule } from './evidence.ts';
import { serverRunning } from './examples.ts';
import { failuresOf } from './failures.ts';

export const hangingServer: ProbeRule = {
  id: 'hanging-server',
  stage: 'probe',
  severity: 'warning',
  why: 'The server starts and does not answer, so its tools never appear. Claude Code gives up after 30 s.',
  bad: {
    ...serverRunning('await new Promise(() => setInterval(() => {}, 1000));'),
    'config.json': { plugin_probe: { wait_seconds: 1 } },
  },
  good: serverRunning(),
  checkEvidence: ({ servers }) =>
    failuresOf(servers, 'server', ['hang'], 'answer each request on standard output, as one line of JSON'),
};
