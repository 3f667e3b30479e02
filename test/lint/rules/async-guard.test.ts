import { expect, test } from 'vitest';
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
    'hooks/hooks.json:9 warning the hook refuses PreToolUse, but the host does not wait for an async hook',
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
