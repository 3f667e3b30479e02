import { exactNames, parseCondition } from '../../../core/host/matchers.ts';
import { HOOK_EVENTS } from '../../../core/host/events.ts';
import { TOOL_NAMES, TOOLS } from '../../../core/host/tools.ts';
import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

export const deadHookCondition: Rule = {
  id: 'dead-hook-condition',
  severity: 'critical',
  why: '`if` is one permission rule, tested against a tool call. On an event with no tool it stops the hook from ever running. A rule that fits no call that the matcher lets through gets a WARNING.',
  bad: hook({ type: 'command', command: 'echo done', if: 'Bash(git *)' }, 'Stop'),
  good: hook({ type: 'command', command: 'echo done', if: 'Bash(git *)' }, 'PostToolUse'),
  *check({ hooks }) {
    for (const { event, group, handler } of hooks) {
      const known = lookUp(HOOK_EVENTS, event);
      const condition = handler.get('if');
      if (!condition.string || !known) continue;
      if (!known.input.tool_name) {
        const message = `${event} has no tool call for "if" to test, so the hook never runs`;
        yield { at: condition.keyAt, message, help: 'remove "if", and test the input in the hook' };
        continue;
      }
      const problem = known.matches === 'tool' && judgeRule(condition.string, group.get('matcher').string ?? '');
      if (problem) yield { at: condition.at, severity: 'warning', ...problem };
    }
  },
};

function judgeRule(rule: string, matcher: string): Pick<Problem, 'message' | 'help'> | undefined {
  const never = (cause: string, help: string) => ({ message: `"if" is ${quote(rule)}, ${cause}`, help });
  const tool = parseCondition(rule)?.tool ?? rule;
  if (!/^[\w*-]+$/.test(tool) || /\)\s*(\|\|?|&&|,)\s*[A-Z]\w+\(/.test(rule))
    return never('which is not one permission rule', 'write one rule, such as "Bash(git *)", in each handler');
  const [meant] = TOOL_NAMES.includes(tool) ? [] : nearNames(tool, TOOLS);
  if (meant) return never('which names no known tool', `did you mean "${meant}"?`);
  const names = exactNames(matcher) ?? [];
  const excludes = (name: string) => TOOLS.includes(name) && name !== tool;
  if (!TOOLS.includes(tool) || names.length === 0 || !names.every(excludes)) return undefined;
  return never(`but the matcher lets no ${tool} call through`, `add "${tool}" to the matcher`);
}
