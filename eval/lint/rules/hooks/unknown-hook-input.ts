import { HOOK_EVENTS, type HookEvent } from '../../../core/host/events.ts';
import { exactNames } from '../../../core/host/matchers.ts';
import { TOOL_INPUTS } from '../../../core/host/tools.ts';
import { groupBy } from '../../../core/lists.ts';
import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import { listChoices, quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { asksForEvent, hookRunsOf, placeAt, problemsForAll, refusalsOf, type HookRun } from './hook-runs.ts';

/** For each real field, the names that authors and other hosts give it, in lower case and without underscores. */
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  tool_input:
    /^(tool(args|arguments|param(eter)?s|call|use|data)|input|param(eter)?s|arg(ument)?s|command|filepath|path|content)$/,
  tool_name: /^(tool|name|tooltype)$/,
  tool_response: /^(tool(result|output)|result|output|response|stdout|exitcode)$/,
  prompt: /^(user(prompt|message|input)|prompttext|message|input|text|content|query)$/,
  hook_event_name: /^(hook)?event(name|type)?$|^hook(name|type)$/,
  last_assistant_message: /^(last|assistant|final)?(message|response)$/,
  transcript_path: /^transcript$/,
  session_id: /^(session|conversationid)$/,
  agent_type: /^(sub)?agent(name|type)?$/,
  cwd: /^(working|project)dir(ectory)?$/,
  file_path: /^(path|file(name)?|targetfile|notebookpath)$/,
  command: /^(cmd|script|commandline)$/,
  new_string: /^(content|new(str|text|content))$/,
  content: /^(text|filetext|new(string|content))$/,
};

/** The host's docs name it, though the SDK's types do not. */
const UNTYPED = ['scratchpad_dir'];
/** Without it, a hook only loses a safeguard that it does not need. */
const HARMLESS = 'stop_hook_active';

const reading = (field: string) => hook(`jq -r .${field} >> prompts.log`, 'UserPromptSubmit');

export const unknownHookInput: Rule = {
  id: 'unknown-hook-input',
  severity: 'warning',
  why: 'A field that the event does not carry is always empty, so a guard that reads it lets everything through. A hook that reads the real field too is left alone. It is INFO when no real field is like it, unless the hook has nothing else to go by.',
  bad: reading('user_prompt'),
  good: reading('prompt'),
  check: (plugin) =>
    problemsForAll(
      hookRunsOf(plugin).filter(({ isComplete }) => isComplete),
      firstReadsOf,
      judge,
    ),
};

/** One for each field. */
const firstReadsOf = ({ reads }: HookRun) =>
  [...groupBy(reads, ({ path }) => path.join('.').toLowerCase().replaceAll('_', '')).values()].flatMap((each) =>
    each.slice(0, 1),
  );

function judge({ path, place }: HookRun['reads'][number], run: HookRun): Problem | undefined {
  const [top = '', inner] = path;
  const name = inner ?? top;
  const tools = inner === undefined ? undefined : toolsOf(run);
  if (inner !== undefined && (top !== 'tool_input' || !tools)) return undefined;
  const known = tools?.flatMap((tool) => Object.keys(TOOL_INPUTS[tool] ?? {})) ?? Object.keys(run.contract.input);
  if (known.includes(name) || UNTYPED.includes(name) || name === HARMLESS) return undefined;
  const isAnothers = Object.values(tools ? TOOL_INPUTS : HOOK_EVENTS).some((each) =>
    Object.hasOwn(tools ? each : each.input, name),
  );
  const isRead = (field: string) => run.reads.some((read) => read.path[path.length - 1] === field);
  // The code may have a branch for another event or tool.
  if (isAnothers && (tools ? run.reads.some((read) => read.path[0] === 'tool_name') : asksForEvent(run)))
    return undefined;

  const folded = name.toLowerCase().replace(/[-_]/g, '');
  const meant = [
    ...nearNames(name, known),
    ...known.filter((field) => lookUp(OTHER_NAMES, field)?.test(folded) || field.split('_').includes(name)),
  ];
  if (meant.some(isRead) || (tools && meant.length === 0 && known.some(isRead))) return undefined;
  const [field] = meant;
  // A made-up field may only fill a log. It matters when it stands in for all of the event's own.
  const own = tools ? known : known.filter((each) => isOwn(each, run.contract));
  const isOnly = !own.some(isRead);
  const matters = field !== undefined || (isOnly && (isAnothers || (refusalsOf(run).length > 0 && !asksForEvent(run))));
  const nested = field === 'tool_input' && /^(command|file_path|content)$/.test(name) ? `.${name}` : '';
  return {
    at: placeAt(place),
    doubt: matters ? undefined : 'the hook may do without the field',
    message: `${tools ? `the input of ${listChoices(tools)}` : run.event} has no field ${quote(name)}`,
    help: field ? `read "${field}${nested}"` : `its fields are ${own.join(', ')}`,
  };
}

/** Whether a field is the event's own, and not one that any event may have. */
const isOwn = (name: string, { input }: HookEvent): boolean =>
  Object.values(HOOK_EVENTS).some(
    (other) => !other.input[name] || (other.input[name].optional && !input[name]?.optional),
  );

/** The tools that the matcher names, when we know the input of each. */
function toolsOf({ group }: HookRun): string[] | undefined {
  const names = exactNames((group.get('matcher').string ?? '').replace(/^\^\(?(.*?)\)?\$$/, '$1'));
  const tools = names?.filter((name) => name !== 'MultiEdit');
  return tools?.length && tools.every((name) => lookUp(TOOL_INPUTS, name)) ? tools : undefined;
}
