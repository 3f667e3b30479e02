// How Claude Code 2.1.358 picks the hooks of an event. test/e2e/hook-contract.test.ts compares this with the host.
import { lookUp, type JsonObject } from '../objects.ts';
import { HOOK_EVENTS } from './events.ts';
import { TOOL_ALIASES } from './tools.ts';

/** The input field that a matcher is tested against, for the events that match neither a tool nor an agent. */
const MATCHED_FIELDS: Readonly<Record<string, string>> = {
  SessionStart: 'source',
  Setup: 'trigger',
  SessionEnd: 'reason',
  PreCompact: 'trigger',
  PostCompact: 'trigger',
  Notification: 'notification_type',
  StopFailure: 'error',
  Elicitation: 'mcp_server_name',
  ElicitationResult: 'mcp_server_name',
  ConfigChange: 'source',
  InstructionsLoaded: 'load_reason',
  DirectoryAdded: 'source',
  UserPromptExpansion: 'command_name',
  FileChanged: 'file_path',
};

/** Undefined for an event that ignores its matcher, or of which we do not know what it matches. */
export function matchedFieldOf(event: string): string | undefined {
  const matches = lookUp(HOOK_EVENTS, event)?.matches;
  return matches === 'tool' ? 'tool_name' : matches === 'agent' ? 'agent_type' : lookUp(MATCHED_FIELDS, event);
}

/** The names of a matcher that the host reads as a list. Undefined for one that it reads as a regular expression. */
export const exactNames = (text: string): string[] | undefined =>
  /^[\w\- ,|]+$/.test(text)
    ? text
        .split(/[|,]/)
        .map((name) => name.trim())
        .filter(Boolean)
    : undefined;

/** Compiling runs nothing, so it is safe for any pattern. */
export function compileMatcher(text: string): RegExp | SyntaxError {
  try {
    return new RegExp(text);
  } catch (error) {
    return error as SyntaxError;
  }
}

/** Whether a group's matcher lets this input through. It runs the plugin's pattern, which may be slow. */
export function matcherFires(event: string, matcher: string, input: JsonObject): boolean {
  const field = matchedFieldOf(event);
  if (field === undefined || matcher === '' || matcher === '*') return true;
  const value = String(input[field] ?? '');
  const name = event === 'FileChanged' ? value.replace(/^.*[\\/]/, '') : value;
  const oldNames = field === 'tool_name' ? Object.keys(TOOL_ALIASES).filter((old) => TOOL_ALIASES[old] === name) : [];
  const names = exactNames(matcher);
  const pattern = compileMatcher(matcher);
  return [name, ...oldNames].some((each) => names?.includes(each) ?? (pattern instanceof RegExp && pattern.test(each)));
}

/** A handler's `if` with a pattern, as `Bash(git *)`. Undefined for any other text, a bare tool name included. */
export function parseCondition(text: string): { readonly tool: string; readonly pattern: string } | undefined {
  const [, tool, pattern] = /^(\w+)\((.*)\)$/s.exec(text) ?? [];
  return tool === undefined || pattern === undefined ? undefined : { tool, pattern };
}
