import type { ProbeRule } from './evidence.ts';
import { changesOf } from './changes.ts';
import { guardTesting } from './examples.ts';

const withRules = (folder: string) =>
  guardTesting(`command.includes('git push') && fs.existsSync(${folder} + '/.git')`);

export const lapsingGuard: ProbeRule = {
  id: 'lapsing-guard',
  stage: 'probe',
  severity: 'warning',
  why: 'The guard stops a dangerous call on your machine. It lets the same call pass without a program such as `jq`, from a subfolder, with a 20 MB transcript, or with a 200 KB Write. It is INFO when the plugin tells the user that the program is missing.',
  bad: withRules('process.cwd()'),
  good: withRules('process.env.CLAUDE_PROJECT_DIR'),
  checkEvidence: ({ hooks }) =>
    changesOf(
      hooks,
      ['opens'],
      ({ when, answer, what }) => `${when}, the guard no longer stops ${answer.label}${what}`,
    ),
};
