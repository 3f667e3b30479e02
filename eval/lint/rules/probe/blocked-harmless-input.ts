import { hook } from '../../examples.ts';
import type { ProbeRule } from './evidence.ts';
import { failuresOf } from './failures.ts';

export const blockedHarmlessInput: ProbeRule = {
  id: 'blocked-harmless-input',
  stage: 'probe',
  severity: 'critical',
  why: 'The hook blocked each of three everyday prompts, so nobody can use Claude Code with the plugin. A usage error does this, since it exits 2. A guard that blocks each everyday call of Bash, Read, Write or Edit is a WARNING. In a skill or an agent, which may well forbid a tool, it is INFO.',
  bad: hook("echo 'unknown flag' >&2; exit 2", 'UserPromptSubmit'),
  good: hook("! grep -q password || { echo 'Leave out the password' >&2; exit 2; }", 'UserPromptSubmit'),
  checkEvidence: ({ hooks }) =>
    hooks.flatMap((trial) =>
      failuresOf([trial], 'hook', ['block'], 'exit 0 for input that it does not object to').map((problem) =>
        trial.hook.document && trial.hook.event !== 'UserPromptSubmit'
          ? { ...problem, severity: 'info', doubt: `the ${trial.hook.document.kind} may be meant to forbid the tool` }
          : problem,
      ),
    ),
};
