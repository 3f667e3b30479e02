import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOOK_EVENTS } from '../../eval/core/host/events.ts';
import { HOOK_OUTPUT } from '../../eval/core/host/hook-contract.ts';
import { TOOL_ALIASES, TOOL_INPUTS, TOOLS } from '../../eval/core/host/tools.ts';
import { fieldsOfType, loadSdk, sdkManifest } from '../support/agent-sdk.ts';
import { projectRoot } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { BASH_CALL, CONDITIONS, MATCHERS, writeCall } from '../support/hook-wiring.ts';
import { claude, startModel } from '../support/host.ts';
import { lintFolder, pluginFolder } from '../support/lint.ts';

describe("against the Agent SDK's types", () => {
  test('the SDK is that of the pinned host', () => {
    const { dependencies } = JSON.parse(readFileSync(join(projectRoot, 'test/host/package.json'), 'utf8'));
    expect(sdkManifest().claudeCodeVersion).toBe(dependencies['@anthropic-ai/claude-code']);
  });

  test('events and tools', async () => {
    const sdk = await loadSdk();
    expect(Object.keys(HOOK_EVENTS).toSorted()).toEqual(sdk.HOOK_EVENTS.toSorted());
    expect(Object.keys(HOOK_EVENTS).toSorted()).toEqual(sdk.HOOK_EVENTS.toSorted());
    // The SDK says that its list is not complete.
    expect(TOOLS.toSorted()).toEqual([...sdk.BUILTIN_TOOL_NAMES, 'StructuredOutput', 'TaskOutput'].toSorted());
    expect(TOOL_ALIASES).toEqual(sdk.LEGACY_TOOL_NAME_ALIASES);
    expect(HOOK_OUTPUT).toEqual(fieldsOfType('SyncHookJSONOutput'));
  });

  test.each(Object.entries(HOOK_EVENTS))('%s', (event, { input, output }) => {
    expect(input).toEqual({ ...fieldsOfType('BaseHookInput'), ...fieldsOfType(`${event}HookInput`) });
    expect(output).toEqual(fieldsOfType(`${event}HookSpecificOutput`));
  });

  test.each(Object.entries(TOOL_INPUTS))('the input of %s', (tool, fields) => {
    expect(fields).toEqual(fieldsOfType(`${tool}Input`) ?? fieldsOfType(`File${tool}Input`));
  });
});

/** One prompt, on which the model makes `callsIn(cwd)` one after another. */
async function runHost(hooks, callsIn, flags = ['--allowedTools', 'Bash,Write']) {
  const cwd = folder();
  const calls = callsIn(cwd).map(({ tool_name, tool_input }) => ({
    type: 'tool_use',
    name: tool_name,
    input: tool_input,
  }));
  const model = await startModel(() => [calls.shift() ?? { type: 'text', text: 'ok' }]);
  const root = pluginFolder({ 'hooks/hooks.json': { hooks } });
  await claude(['-p', 'hi', '--plugin-dir', root, ...flags], { cwd, url: model.url });
  return { cwd, requests: model.requests };
}

const command = (text, more) => ({ type: 'command', command: text, ...more });
const bash = (text) => ({ tool_name: 'Bash', tool_input: { command: text } });

describe('against the host', () => {
  test('each event carries its required fields, and none that we lack', async () => {
    const record = [{ hooks: [command('cat >> inputs.jsonl')] }];
    const events = Object.keys(HOOK_EVENTS).filter((event) => !event.startsWith('Worktree'));
    const { cwd } = await runHost(Object.fromEntries(events.map((event) => [event, record])), () => [
      bash('true'),
      bash('exit 3'),
    ]);
    const inputs = readFileSync(join(cwd, 'inputs.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(new Set(inputs.map((input) => input.hook_event_name)).size).toBeGreaterThanOrEqual(9);
    for (const input of inputs) {
      const fields = Object.entries(HOOK_EVENTS[input.hook_event_name].input);
      const expected = fields.filter(([name, { optional }]) => !optional || name in input);
      expect(Object.keys(input).toSorted()).toEqual(expected.map(([name]) => name).toSorted());
    }
  });

  test('matchers and conditions', async () => {
    const mark = (name, more) => command(`grep -o '"tool_name":"[A-Za-z]*' | cut -d'"' -f4 >> ${name}`, more);
    const PreToolUse = [
      ...MATCHERS.map(([matcher], i) => ({ matcher, hooks: [mark(`m${i}`)] })),
      ...CONDITIONS.map(([condition], i) => ({ hooks: [mark(`c${i}`, { if: condition })] })),
    ];
    const { cwd } = await runHost({ PreToolUse }, (project) => [BASH_CALL, writeCall(project)]);
    const fired = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), 'utf8').match(/\w+/g) : []);
    expect(MATCHERS.map(([matcher], i) => [matcher, fired(`m${i}`)])).toEqual(MATCHERS);
    expect(CONDITIONS.map(([condition], i) => [condition, fired(`c${i}`)])).toEqual(CONDITIONS);
  });

  test.each([
    ['exit 2', true],
    [`echo '{"decision":"block"}'`, true],
    [`echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny"}}}'`, false],
  ])('PermissionRequest, where %s comes before a hook that allows', async (first, runs) => {
    const allow = JSON.stringify({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
    });
    const hooks = [command(first), command(`sleep 0.5; echo '${allow}'`)];
    const { cwd } = await runHost({ PermissionRequest: [{ hooks }] }, () => [bash('touch ran')], [
      '--permission-mode',
      'default',
    ]);
    expect(existsSync(join(cwd, 'ran'))).toBe(runs);
  });
});

test.each([
  ['export function register', true],
  ['export function setup', false],
  ['import "node:fs"; export function register', false],
  ['export function register(', false],
])('a hooks module that starts `%s` is CRITICAL exactly when the host does not load it', async (start, loads) => {
  const root = pluginFolder({
    'hooks/hooks.json': { modules: ['./guard.ts'] },
    'hooks/guard.ts': `${start}(on) { on("tool.call", async ($, e, next) => ({ deny: "No." })) }`,
  });
  const cwd = folder();
  const calls = [{ type: 'tool_use', name: 'Bash', input: { command: 'touch ran' } }];
  const { url } = await startModel(() => [calls.shift() ?? { type: 'text', text: 'ok' }]);
  await claude(['-p', 'hi', '--plugin-dir', root, '--allowedTools', 'Bash'], { cwd, url });
  expect([!existsSync(join(cwd, 'ran')), (await lintFolder(root)).counts.critical === 0]).toEqual([loads, loads]);
});
