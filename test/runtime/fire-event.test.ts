import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { HOOK_EVENTS } from '../../eval/core/host/events.ts';
import { wrongFields } from '../../eval/core/host/hook-output.ts';
import { buildInput } from '../../eval/runtime/hook-input.ts';
import { sampleEvents } from '../../eval/runtime/sample-events.ts';
import { folder } from '../support/folder.ts';
import { pluginFolder } from '../support/lint.ts';
import { command, fire, installFirst } from '../support/runtime.ts';

test('the input of every event fits its contract', async () => {
  const session = await (await installFirst(pluginFolder({}))).openSession();
  const wrong = Object.entries(HOOK_EVENTS).flatMap(([event, { input }]) =>
    wrongFields(buildInput(event, {}, session), input, `${event}.`),
  );
  expect(wrong).toEqual(['PreCompact.custom_instructions is null, and must be of type string']);
});

test('a hook finds the transcript and the written file', async () => {
  const input = { tool_name: 'Write', tool_input: { file_path: 'lib/a.py', content: 'pass' } };
  const { input: sent, session } = await fire('PostToolUse', [command('true')], { input });
  expect(sent.tool_input.file_path).toBe(join(session.project, 'lib/a.py'));
  expect(readFileSync(sent.tool_input.file_path, 'utf8')).toBe('pass');
  const rows = readFileSync(sent.transcript_path, 'utf8').trim().split('\n');
  expect(JSON.parse(rows.at(-1)).message.content).toMatchObject([{ type: 'tool_use', name: 'Write' }]);
});

test('no file is made outside the session', async () => {
  const path = join(folder(), 'a.txt');
  await fire('PostToolUse', [command('true')], { input: { tool_name: 'Write', tool_input: { file_path: path } } });
  expect(existsSync(path)).toBe(false);
});

test.each([
  ['PreToolUse', 'Edit|MultiEdit|Task', undefined, ['Edit', 'Agent']],
  ['PreToolUse', 'mcp__git.*__.*', undefined, ['mcp__gitexample__example']],
  ['PreToolUse', 'mcp__.*', undefined, ['mcp__example__tool']],
  ['PreToolUse', 'bash', undefined, []],
  ['PreToolUse', undefined, 'Bash(git push:*)', ['Bash']],
  ['PostToolUse', 'Write|Edit', 'Write(src/**/*.{ts,js})', ['Write']],
  ['SessionStart', 'startup|clear|boot', undefined, ['startup', 'clear']],
  ['SubagentStop', 'demo:.*', undefined, ['demo:example']],
  ['Notification', 'idle_prompt', undefined, ['idle_prompt']],
  ['Notification', '', undefined, [undefined]],
  ['Stop', 'anything', undefined, [undefined]],
])('samples reach a hook on %s %s %s', async (event, matcher, condition, values) => {
  const handlers = [command('true', { if: condition })];
  const { session } = await fire(event, handlers, { matcher });
  const samples = sampleEvents(session.installed.plugin.hooks[0]);
  expect(samples.map((sample) => Object.values(sample)[0])).toEqual(values);
  for (const input of samples) expect((await fire(event, handlers, { matcher, input })).results).toHaveLength(1);
});

test.each([
  ['syntax', 'deny', 'if then'],
  ['syntax', 'deny', 'sh "$CLAUDE_PLUGIN_ROOT/bashism.sh"'],
  ['missing-file', 'deny', 'python3 gone.py'],
  ['missing-file', 'none', 'node gone.js'],
  ['missing-file', 'none', '$CLAUDE_PLUGIN_ROOT/bashism.sh'],
  ['missing-program', 'none', 'no-such-program-here'],
  ['missing-module', 'none', 'python3 -c "import no_such_module"'],
  ['not-executable', 'none', '"$CLAUDE_PLUGIN_ROOT/bashism.sh"'],
  [undefined, 'deny', 'echo "if then" > theirs.sh; sh -n theirs.sh'],
  [undefined, 'deny', 'echo "key: not found" >&2; exit 2'],
  [undefined, 'none', 'exit 1'],
])('never ran: %s, with the decision %s, for %s', async (cause, decision, text) => {
  const firing = await fire('PreToolUse', [command(text)], { plugin: { 'bashism.sh': 'a=(1 2); if then\n' } });
  expect([firing.results[0].neverRan?.cause, firing.decision]).toEqual([cause, decision]);
});

test('what we cannot run is listed, and so is what the host would not run', async () => {
  const { results, untested, unmatched } = await fire('PermissionRequest', [
    { type: 'http', url: 'http://127.0.0.1:9/' },
    { type: 'prompt', prompt: 'Is it safe?' },
    { type: 'agent', prompt: 'Is it safe?' },
    command('true', { if: 'Bash(git *)' }),
  ]);
  expect(results).toEqual([]);
  expect([untested, unmatched].map((list) => list.map(({ reason }) => reason))).toEqual([
    ['an http hook is never contacted', 'a prompt hook needs a model'],
    ['Claude Code runs no agent hook on PermissionRequest', 'its "if" "Bash(git *)" does not hold'],
  ]);
});

test('our own limits on time and output leave the outcome open', async () => {
  const slow = await fire('Stop', [command('sleep 30')], { mostSeconds: 0.2 });
  const loud = await fire('Stop', [command('yes')]);
  expect([...slow.untested, ...loud.untested].map(({ reason }) => reason)).toEqual([
    'it was still running after 0.2 s',
    'the output is over 16,777,216 bytes',
  ]);
});

test('an interrupt ends what a hook started', async () => {
  const file = join(folder(), 'pid');
  const controller = new AbortController();
  const firing = fire('Stop', [command(`sleep 60 & echo $! > ${file}; wait`)], { signal: controller.signal });
  await vi.waitFor(() => expect(readFileSync(file, 'utf8')).toMatch(/\n/), 10_000);
  controller.abort();
  await expect(firing).rejects.toThrow('aborted');
  await vi.waitFor(() => expect(() => process.kill(Number(readFileSync(file, 'utf8')), 0)).toThrow('ESRCH'), 10_000);
});

test('a program that cannot be started never ran, and leaves no doubt about the outcome', async () => {
  const { results, untested } = await fire('Stop', [command('no-such-program', { args: [] })]);
  expect(results).toMatchObject([
    { run: { ending: 'not-started' }, neverRan: { cause: 'not-started', line: 'cannot run no-such-program: ENOENT' } },
  ]);
  expect(untested).toEqual([]);
});
