import { expect, test } from 'vitest';
import { matcherFires } from '../../eval/core/host/matchers.ts';
import { conditionHolds } from '../../eval/source/hook-condition.ts';
import { BASH_CALL, CONDITIONS, MATCHERS, writeCall } from '../support/hook-wiring.ts';

const toolsPassing = (passes) =>
  [BASH_CALL, writeCall('/p')].filter((call) => passes({ ...call, cwd: '/p' })).map((call) => call.tool_name);

test.each(MATCHERS)('the matcher "%s"', (matcher, tools) => {
  expect(toolsPassing((input) => matcherFires('PreToolUse', matcher, input))).toEqual(tools);
});

test.each([
  ['PreToolUse', 'Task', { tool_name: 'Agent' }, true],
  ['SessionStart', 'resume', { source: 'startup' }, false],
  ['SubagentStop', '^demo:', { agent_type: 'demo:reviewer' }, true],
  ['FileChanged', '.envrc', { file_path: '/p/.envrc' }, true],
  ['Stop', 'anything', {}, true],
])('%s with the matcher "%s"', (event, matcher, input, fires) => {
  expect(matcherFires(event, matcher, input)).toBe(fires);
});

test.each(CONDITIONS)('the condition %s', (condition, tools) => {
  expect(toolsPassing((input) => conditionHolds(condition, input))).toEqual(tools);
});

test('a line that does not parse runs the hook, and a pattern that we cannot test has no answer', () => {
  expect(conditionHolds('Bash(git *)', { tool_name: 'Bash', tool_input: { command: 'echo "' } })).toBe(true);
  expect(conditionHolds('WebFetch(domain:a.example)', { tool_name: 'WebFetch', tool_input: {} })).toBeUndefined();
});
