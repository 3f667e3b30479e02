import { changesOf } from './changes.ts';
import type { ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';

const reading = (folder: string) =>
  hookRunning(`import fs from 'node:fs';\nfs.readFileSync(${folder} + '/.git/HEAD');`, 'Stop');

export const fragileHook: ProbeRule = {
  id: 'fragile-hook',
  stage: 'probe',
  severity: 'warning',
  why: 'The hook works on your machine. It fails, or takes more than 5 s, without a program such as `jq`, from a subfolder, with a 20 MB transcript, or with a 200 KB Write. It is INFO when the hook only decides otherwise, or when the plugin tells the user that the program is missing.',
  bad: reading('process.cwd()'),
  good: reading('process.env.CLAUDE_PROJECT_DIR'),
  checkEvidence: ({ hooks }) =>
    changesOf(
      hooks,
      ['fails', 'slow', 'differs'],
      ({ when, answer, what }) => `${when}, the hook ${what} (on ${answer.occasion})`,
    ),
};
