import { HOOK_EVENTS } from '../core/host/events.ts';
import { exactNames, matchedFieldOf, matcherFires, parseCondition } from '../core/host/matchers.ts';
import { TOOLS } from '../core/host/tools.ts';
import { lookUp, type JsonObject } from '../core/objects.ts';
import type { Hook } from '../loader/model.ts';
import { usualToolInput } from './tool-calls.ts';

const COMMON_TOOLS = ['Bash', 'Write', 'Edit', 'Read'];
const COMMON_AGENTS = ['general-purpose', 'Explore', 'Plan'];
const MOST_SAMPLES = 6;

/**
 * The fields of some events that reach a hook, for `buildInput`: one for each thing that its matcher names, up to a
 * few. Empty when the host has nothing that it matches. `known` adds names to try, such as a server's tools.
 */
export function sampleEvents({ event, group, handler }: Hook, known: readonly string[] = []): JsonObject[] {
  if (!lookUp(HOOK_EVENTS, event)) return [];
  const field = matchedFieldOf(event);
  if (field === undefined) return [{}];
  const matcher = group.get('matcher').string ?? '';
  const condition = handler.get('if').string;
  const { tool = condition, pattern } = parseCondition(condition ?? '') ?? {};
  const isOpen = !tool && /^(\.?\*)?$/.test(matcher);
  const candidates = isOpen ? usualValues(event, field) : [...known, ...valuesFor(event, field, tool ?? matcher)];
  const values = [...new Set(candidates)].filter((value) =>
    [matcher, tool ?? ''].every((text) => matcherFires(event, text, { [field]: value })),
  );
  if (isOpen && values.length === 0) return [{}];
  return values.slice(0, MOST_SAMPLES).map((value) => ({
    [field]: value,
    ...(field === 'tool_name' && { tool_input: toolInputFor(value, pattern) }),
  }));
}

/** The values that the host is known to send, the most common first. */
function usualValues(event: string, field: string): readonly string[] {
  if (field === 'tool_name') return COMMON_TOOLS;
  if (field === 'agent_type') return COMMON_AGENTS.slice(0, 1);
  const type = HOOK_EVENTS[event]?.input[field]?.type;
  return typeof type === 'object' ? type : [];
}

function valuesFor(event: string, field: string, matcher: string): readonly string[] {
  const named = exactNames(matcher) ?? matcher.split('|').map(textMatching);
  const usual = usualValues(event, field);
  if (field === 'tool_name') {
    const isOfServer = (name: string) => name.startsWith('mcp__');
    const whole = (name: string) => (name.split('__').length > 2 ? name : `${name.replace(/__$/, '')}__tool`);
    return [...usual, ...TOOLS, ...named.filter(isOfServer).map(whole)];
  }
  if (HOOK_EVENTS[event]?.matches === 'agent') return [...COMMON_AGENTS, ...named];
  return usual.length > 0 ? usual : named;
}

/** A guess at a text that one branch of a regular expression matches. The caller tests it. */
const textMatching = (branch: string): string =>
  branch.replace(/(\.|\\w|\[[^\]]*\])[*+]/g, 'example').replace(/\(\?:|[\\^$()?]/g, '');

/** A call that fits the pattern of a handler's `if`. */
function toolInputFor(tool: string, pattern: string | undefined): JsonObject {
  const usual = usualToolInput(tool);
  if (!pattern || pattern === '*') return usual;
  if ('command' in usual) return { command: pattern.replace(/[: ]\*$/, '').replaceAll('*', 'example') };
  const path = pattern
    .replace(/^\.?\//, '')
    .replaceAll('**/', '')
    .replace(/\*+/g, 'example')
    .replace(/\{([^,}]*)[^}]*\}/g, '$1');
  return 'file_path' in usual ? { ...usual, file_path: path } : usual;
}
