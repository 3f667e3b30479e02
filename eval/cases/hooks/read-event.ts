import { HOOK_EVENTS } from '../../core/host/events.ts';
import { wrongFields } from '../../core/host/hook-output.ts';
import { TOOL_INPUTS } from '../../core/host/tools.ts';
import { lookUp } from '../../core/objects.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import type { HookEvent } from '../case.ts';
import { OPTION_KEYS } from '../formats/case-options.ts';
import { refuse } from '../refusal.ts';

/** The keys that only a hook case has, beside `input`. */
export const HOOK_KEYS = ['plugin', 'skill', 'userConfig', 'env'];

/** FileChanged has a field that is itself named `event`. */
const FILE_EVENT = 'file_event';

/** Refuses a slip in the event's name, unless the case is also a whole case for a target. */
export function isHookCase(data: Data): boolean {
  const input = data.get('input');
  const event = input.get('event');
  if (lookUp(HOOK_EVENTS, event.string ?? '')) return true;
  if (!event.exists || (input.get('prompt').exists && !data.get('expect').get('decision').exists)) return false;
  const hint = didYouMean(event.string ?? '', Object.keys(HOOK_EVENTS)) ?? 'name one such as "PreToolUse"';
  throw refuse(event, `is ${quote(event.value)}, which is no hook event; ${hint}`);
}

/** A field that the host never sends is refused: the hook would get the usual value, and the case could pass on that. */
export function readEvent(data: Data): HookEvent {
  const input = data.get('input');
  const event = input.get('event').string ?? '';
  const known = HOOK_EVENTS[event]?.input ?? {};
  const members = input.members().filter(({ key }) => key !== 'event' && !OPTION_KEYS.includes(key));
  const fields = members.map((member) => {
    const name = member.key === FILE_EVENT ? 'event' : member.key;
    const field = lookUp(known, name);
    if (!field) throw refuse(member, `is not a field of ${event}; ${adviceOn(name, Object.keys(known))}`);
    const type = name === 'tool_input' ? 'object' : field.type;
    const [problem] = member.value === null ? [] : wrongFields({ it: member.value }, { it: { ...field, type } });
    if (problem) throw refuse(member, problem.replace(/^it /, ''));
    return [name, member.value];
  });
  const { plugin, skill, userConfig, env } = data.value as Partial<HookEvent>;
  return { event, fields: Object.fromEntries(fields), plugin, skill, userConfig, env };
}

function adviceOn(name: string, known: readonly string[]): string {
  if (HOOK_KEYS.includes(name)) return 'it belongs beside "input"';
  const isOfTool = known.includes('tool_input') && Object.values(TOOL_INPUTS).some((fields) => lookUp(fields, name));
  if (isOfTool) return 'it belongs in "tool_input"';
  const common = Object.keys(HOOK_EVENTS.SessionEnd?.input ?? {}).filter((each) => each !== 'reason');
  return didYouMean(name, known) ?? `its own fields are ${known.filter((each) => !common.includes(each)).join(', ')}`;
}
