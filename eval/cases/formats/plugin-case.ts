import { recordIn, type JsonObject } from '../../core/objects.ts';
import type { Data } from '../../source/data.ts';
import type { Action, Need, PluginInput, Step } from '../case.ts';
import type { CheckContext } from '../checks/check.ts';
import { compileChecks, EXPECTATIONS } from '../checks/registry.ts';
import { refuse } from '../refusal.ts';
import { OPTION_KEYS } from './case-options.ts';
import { COMMON_KEYS, refuseOwnFields } from './own-fields.ts';
import { namesEvent, readEvent } from './read-event.ts';

/** The keys that say how the plugin is set up. */
const SETUP_KEYS = ['plugin', 'skill', 'userConfig', 'env', 'variations'];
const CASE_KEYS = [...COMMON_KEYS, ...OPTION_KEYS, ...SETUP_KEYS, 'input', 'expect', 'steps'];
const STEP_KEYS = ['name', 'description', 'input', 'expect'];
const TOOL_KEYS = ['server', 'tool', 'arguments'];
const ALL_KEYS = [...CASE_KEYS, ...TOOL_KEYS, 'run', 'event', ...Object.keys(EXPECTATIONS)];

/** With a prompt and no hook event, `steps`, `run` and `tool` are a project's own fields. */
export function isPluginCase(data: Data): boolean {
  const input = data.get('input');
  if (namesEvent(data)) return true;
  const signs = [data.get('steps'), ...['run', 'server', 'tool'].map((key) => input.get(key))];
  return !input.get('prompt').exists && signs.some(({ exists }) => exists);
}

/** `data` fits the schema. */
export function readPluginCase(data: Data, context: CheckContext, startingFiles: readonly string[]): PluginInput {
  refuseOwnFields(data, CASE_KEYS, ALL_KEYS);
  const {
    plugin: name,
    skill,
    userConfig,
    env,
    variations,
  } = data.value as Omit<PluginInput, 'name'> & { plugin?: string };
  const listed = data.get('steps').items();
  const stray = [data.get('input'), data.get('expect')].find(({ exists }) => exists);
  if (listed.length > 0 && stray) throw refuse(stray, 'belongs in one of the "steps"');
  for (const step of listed) refuseOwnFields(step, STEP_KEYS, ALL_KEYS);
  const steps = (listed.length > 0 ? listed : [data]).map((step): Step => {
    const action = readAction(step, step === data ? OPTION_KEYS : []);
    const expect = step.get('expect');
    const checks = compileChecks(expect, context, startingFiles);
    if (expect.exists && checks.length === 0) throw refuse(expect, 'asserts nothing');
    for (const { needs } of checks) {
      const misfit = misfitOf(needs, action);
      if (misfit) throw refuse(expect, misfit);
    }
    return { action, expected: recordIn(expect.value), checks };
  });
  return { name, skill, userConfig, env, variations, steps };
}

function readAction(step: Data, options: readonly string[]): Action {
  const input = step.get('input');
  if (namesEvent(step)) return readEvent(input, options, CASE_KEYS);
  const line = input.get('run').string;
  refuseOwnFields(input, [...options, ...(line === undefined ? TOOL_KEYS : ['run'])], CASE_KEYS);
  if (line !== undefined) return { kind: 'run', line };
  const { server, tool, arguments: given } = input.value as { server?: string; tool?: string; arguments?: JsonObject };
  if (server === undefined) throw refuse(input, `needs ${tool === undefined ? '"event", "run" or ' : ''}"server"`);
  if (tool !== undefined) return { kind: 'call', server, tool, arguments: given ?? {} };
  if (given) throw refuse(input, 'has "arguments", but no "tool"');
  return { kind: 'list', server };
}

function misfitOf(need: Need | undefined, { kind }: Action): string | undefined {
  if (need === 'tools')
    return `checks an agent, but a ${kind === 'event' ? 'hook case' : 'case with no prompt'} runs none`;
  if (need === 'hooks' && kind !== 'event') return 'checks hooks, but "input" has no "event"';
  return need === 'server' && kind !== 'list'
    ? 'checks a list of tools, so "input" must be a "server" alone'
    : undefined;
}
