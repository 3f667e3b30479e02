import { placeOfTrial, type ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { inCodeOf } from './failures.ts';

export const failureOnSpace: ProbeRule = {
  id: 'failure-on-space',
  stage: 'probe',
  severity: 'warning',
  why: 'The hook or server works only when the plugin and the project have no space in their paths. Many home folders have one.',
  bad: hookRunning("import fs from 'node:fs';\nfs.readFileSync(new URL(import.meta.url).pathname);"),
  good: hookRunning("import fs from 'node:fs';\nfs.readFileSync(new URL(import.meta.url));"),
  *checkEvidence({ hooks, servers }) {
    for (const trial of [...hooks, ...servers]) {
      if (!trial.failureOnSpace) continue;
      yield {
        at: placeOfTrial(trial),
        message: `the ${'hook' in trial ? 'hook' : 'server'} fails under a path with a space`,
        help: `quote each path, and decode each file URL; it ${trial.failureOnSpace.what}`,
        sameAs: [inCodeOf(trial, ['unquoted-path-variable'])],
      };
    }
  },
};
