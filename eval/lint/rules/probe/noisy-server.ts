import { quote } from '../../../core/text.ts';
import { placeOfTrial, type ProbeRule } from './evidence.ts';
import { serverRunning } from './examples.ts';

export const noisyServer: ProbeRule = {
  id: 'noisy-server',
  stage: 'probe',
  severity: 'warning',
  why: 'Standard output of a server is for protocol messages alone. A client may skip a stray line or close the connection, and text with no line end spoils the next message.',
  bad: serverRunning("console.log('Listening');"),
  good: serverRunning("console.error('Listening');"),
  *checkEvidence({ servers }) {
    for (const trial of servers) {
      if (!trial.noise) continue;
      const message = `the server writes ${quote(trial.noise)} to standard output`;
      yield { at: placeOfTrial(trial), message, help: 'write logs to standard error' };
    }
  },
};
