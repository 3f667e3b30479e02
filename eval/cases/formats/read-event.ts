import { HOOK_EVENTS } from '../../core/host/events.ts';
import { wrongFields } from '../../core/host/hook-output.ts';
import { TOOL_INPUTS, TOOL_NAMES } from '../../core/host/tools.ts';
import { lookUp } from '../../core/objects.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import type { EventAction } from '../case.ts';
import { refuse } from '../refusal.ts';

/** FileChanged has a field that is itself named `event`. */
const FILE_EVENT = 'file_event';

/** Refuses a slip in the event's name, unless the case is also a whole case for a target. */
export function namesEvent(data: Data): boolean {
  const input = data.get('input');
  const event = input.get('event');
  if (lookUp(HOOK_EVENTS, event.string ?? '')) return true;
  if (!event.exists || (input.get('prompt').exists && !data.get('expect').get('decision').exists)) return false;
  const hint = didYouMean(event.string ?? '', Object.keys(HOOK_EVENTS)) ?? 'name one such as "PreToolUse"';
  throw refuse(event, `is ${quote(event.value)}, which is no hook event; ${hint}`);
}

/**
 * A field that the host never sends is refused: the hook would get the usual value, and the case could pass on that.
 * `options` may stand among the fields, and `outer` are the keys that belong beside `input`.
 */
export function readEvent(input: Data, options: readonly string[], outer: readonly string[]): EventAction {
  const event = input.get('event').string ?? '';
  const known = HOOK_EVENTS[event]?.input ?? {};
  const members = input.members().filter(({ key }) => key !== 'event' && !options.includes(key));
  const fields = members.map((member) => {
    const name = member.key === FILE_EVENT ? 'event' : member.key;
    const field = lookUp(known, name);
    if (!field) {
      const advice = outer.includes(name) ? 'it belongs beside "input"' : adviceOn(name, Object.keys(known));
      throw refuse(member, `is not a field of ${event}; ${advice}`);
    }
    const type = name === 'tool_input' ? 'object' : field.type;
    const [problem] = member.value === null ? [] : wrongFields({ it: member.value }, { it: { ...field, type } });
    if (problem) throw refuse(member, problem.replace(/^it /, ''));
    return [name, member.value];
  });
  refuseSlipsInCall(input);
  return { kind: 'event', event, fields: Object.fromEntries(fields) };
}

/** A hook ignores such a call, or sees the usual one in its place. A later Claude Code may have more tools and fields. */
function refuseSlipsInCall(input: Data): void {
  const name = input.get('tool_name');
  const tool = name.string ?? 'Bash';
  const meant = TOOL_NAMES.find((each) => each !== tool && each.toLowerCase() === tool.trim().toLowerCase());
  if (meant) throw refuse(name, `is ${quote(tool)}, which Claude Code never sends; did you mean ${quote(meant)}?`);
  const call = input.get('tool_input');
  const fields = lookUp(TOOL_INPUTS, tool) ?? {};
  const absent = Object.keys(fields).filter((key) => !fields[key]?.optional && !call.get(key).exists);
  const unknown = absent.length > 0 && call.members().find(({ key }) => !lookUp(fields, key));
  if (unknown) throw refuse(unknown, `is not a field of ${tool}, which takes ${absent.map(quote).join(' and ')}`);
}

function adviceOn(name: string, known: readonly string[]): string {
  const isOfTool = known.includes('tool_input') && Object.values(TOOL_INPUTS).some((fields) => lookUp(fields, name));
  if (isOfTool) return 'it belongs in "tool_input"';
  const common = Object.keys(HOOK_EVENTS.SessionEnd?.input ?? {}).filter((each) => each !== 'reason');
  return didYouMean(name, known) ?? `its own fields are ${known.filter((each) => !common.includes(each)).join(', ')}`;
}
