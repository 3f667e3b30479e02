import { expect, test } from 'vitest';
import { severitiesOf } from '../../support/lint.ts';
import { briefFindingsOf, inputHook, ROOT, scriptHook } from '../../support/programs.ts';

test.each([
  ['sh', 'grep -q rm <<<"$e" && exit 2'],
  ['py', 'def main():\n  return 2 if "rm" in e["tool_input"]["command"] else 0\nsys.exit(main())'],
  [
    'js',
    'console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny" } }))',
  ],
  ['sh', `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask"}}'`],
  ['ts', 'if (e.tool_input) process.exitCode = 2'],
])('finds in %s', async (extension, code) => {
  expect(await briefFindingsOf(inputHook(extension, code, { async: true }))).toEqual([
    'hooks/hooks.json:9 warning the hook refuses PreToolUse, but Claude Code does not wait for an async hook',
  ]);
});

const command = { type: 'command', command: `bash "${ROOT}/hook.sh"` };

test.each([
  ['a logger', scriptHook('sh', 'cat >> log', { async: true })],
  ['an event with nothing to refuse', scriptHook('sh', 'exit 2', { async: true, event: 'PostToolUse' })],
  ['a hook that wakes the model', scriptHook('sh', 'exit 2', { async: true, asyncRewake: true })],
  [
    'a script that another hook waits for',
    {
      'hooks/hooks.json': { hooks: { PreToolUse: [{ hooks: [command, { ...command, async: true }] }] } },
      'hook.sh': 'exit 2',
    },
  ],
])('allows %s', async (_, files) => {
  expect(await briefFindingsOf(files)).toEqual([]);
});

const DENY = `echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny"}}}'`;
const guard = (name) => ({ type: 'command', command: `bash "${ROOT}/${name}"` });

test.each([
  ['a refusal of a permission', scriptHook('sh', DENY, { async: true, event: 'PermissionRequest' }), 'warning'],
  ['a script that asks for its event', scriptHook('sh', 'jq .hook_event_name; exit 2', { async: true }), 'info'],
  [
    'a script that only looks like the one that is waited for',
    {
      'hooks/hooks.json': { hooks: { PreToolUse: [{ hooks: [guard('a.sh'), { ...guard('b.sh'), async: true }] }] } },
      'a.sh': 'exit 2',
      'b.sh': 'exit 2',
    },
    'warning',
  ],
])('finds %s', async (_, files, severity) => {
  expect(await severitiesOf(files)).toEqual([`${severity} async-guard`]);
});
