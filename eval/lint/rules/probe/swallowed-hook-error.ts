import type { Problem } from '../../rule.ts';
import { placeInScripts, type ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { foreseenFor, onceEach } from './failures.ts';

const catching = (name: string) =>
  hookRunning(`await import('node:' + '${name}').then((os) => os.homedir()).catch(console.error);`, 'Stop');

export const swallowedHookError: ProbeRule = {
  id: 'swallowed-hook-error',
  stage: 'probe',
  severity: 'warning',
  why: 'The hook printed a stack trace or a failed import, and then exited 0. Claude Code takes that for success, so the hook seems to work and does nothing.',
  bad: catching('fs'),
  good: catching('os'),
  checkEvidence: ({ hooks }) =>
    onceEach(
      hooks.flatMap((trial): Problem | [] => {
        const { failure } = trial;
        if (failure?.kind !== 'swallowed') return [];
        return {
          at: placeInScripts(trial, /\b(except|catch)\b/),
          message: `the hook exits 0, though it ${failure.what}`,
          help: "mend the error; once installed, the plugin's folder is named for its version, and has only the files that git tracks",
          severity: 'warning',
          doubt: failure.doubt,
          sameAs: foreseenFor(trial, failure),
        };
      }),
    ),
};
