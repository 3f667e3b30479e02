import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { demo, releaseOf } from '../../support/release.ts';

const guard = (matcher, fields) => hook({ type: 'command', command: 'check', ...fields }, 'PreToolUse', matcher);

const messages = async (before, after) =>
  (await releaseOf({ ...demo(), ...before }, { ...demo(), ...after })).findings.map(({ message }) => message);

test.each([
  [guard('Edit|Write'), guard('Edit'), 'no longer sees every call of "Write"'],
  [guard('.*Edit'), guard('^Edit$'), 'no longer sees every call of "NotebookEdit"'],
  [guard('Bash'), guard('Bash', { if: 'Bash(git *)' }), 'no longer sees every call of "Bash"'],
  [guard('Bash'), guard('Bash', { async: true }), 'can no longer block anything'],
  [guard('Bash'), guard('Bash', { asyncRewake: true }), 'can no longer block anything'],
  [guard(''), guard('^(?!Bash$)'), 'no longer sees every call of "Bash"'],
  [guard('Task|Bash'), guard('Bash'), 'no longer sees every call of "Agent"'],
  [guard('Bash'), {}, 'can no longer block anything'],
])('%#: a guard that sees less', async (before, after, text) => {
  expect(await messages(before, after)).toEqual([`the hook "PreToolUse" ${text}`]);
});

test.each([
  [guard('Edit|Write'), guard('Write|Edit|Bash', { command: 'check --strict' })],
  [guard('Bash', { if: 'Bash(git push *)' }), guard('*', { if: 'Bash(git *)' })],
  [guard('Bash'), guard('((B+)+)+ash')],
  [guard('Bash'), guard(`${'(.*)*'.repeat(300)}!`)],
  [guard('Task'), guard('Agent')],
  [guard('Agent'), guard('^Task$')],
  [guard('Task', { if: 'Task(Explore)' }), guard('Agent', { if: 'Agent(Explore)' })],
  [guard('Bash'), guard('')],
  [hook('format', 'PostToolUse', 'Edit|Write'), hook('format', 'PostToolUse', 'Edit')],
])('%#: a wider guard, a pattern too slow to try, and a hook that guards nothing are clean', async (before, after) => {
  expect(await messages(before, after)).toEqual([]);
});
