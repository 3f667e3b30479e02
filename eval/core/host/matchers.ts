// How Claude Code 2.1.358 picks the hooks of an event. test/e2e/hook-contract.test.ts compares this with the host.
import { runInNewContext } from 'node:vm';
import type { JsonObject } from '../objects.ts';
import { eventNamed } from './events.ts';
import { TOOL_ALIASES } from './tools.ts';

/** Undefined for an event that ignores its matcher, or of which we do not know what it matches. */
export const matchedFieldOf = (event: string): string | undefined => eventNamed(event).matchedField;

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

/** Compiles only a pattern that cannot backtrack for long on a short name: few repeats and groups, none nested. */
export function compileIfQuick(pattern: string): RegExp | undefined {
  const count = (token: RegExp) => pattern.match(token)?.length ?? 0;
  if (pattern.length > 200 || count(/[*+?{]/g) > 3 || count(/\(/g) > 1 || /\)[*+{]/.test(pattern)) return undefined;
  const compiled = compileMatcher(pattern);
  return compiled instanceof RegExp ? compiled : undefined;
}

const MOST_MILLISECONDS = 500;

/** Whether a matcher takes a name. A tool also goes by its old names. Undefined for a pattern that is too slow to try. */
export function matcherTakes(matcher: string, name: string, isTool = true): boolean | undefined {
  if (matcher === '' || matcher === '*') return true;
  const names = [name, ...(isTool ? Object.keys(TOOL_ALIASES).filter((old) => TOOL_ALIASES[old] === name) : [])];
  const listed = exactNames(matcher);
  if (listed) return names.some((each) => listed.includes(each));
  const pattern = compileMatcher(matcher);
  if (!(pattern instanceof RegExp)) return false;
  const test = () => names.some((each) => pattern.test(each));
  try {
    return compileIfQuick(matcher) ? test() : runInNewContext('test()', { test }, { timeout: MOST_MILLISECONDS });
  } catch {
    return undefined;
  }
}

/** Whether a group's matcher lets this input through. Undefined as for `matcherTakes`. */
export function matcherFires(event: string, matcher: string, input: JsonObject): boolean | undefined {
  const field = matchedFieldOf(event);
  if (field === undefined) return true;
  const value = String(input[field] ?? '');
  return matcherTakes(matcher, field === 'file_path' ? value.replace(/^.*[\\/]/, '') : value, field === 'tool_name');
}

/** A handler's `if` with a pattern, as `Bash(git *)`. Undefined for any other text, a bare tool name included. */
export function parseCondition(text: string): { readonly tool: string; readonly pattern: string } | undefined {
  const [, tool, pattern] = /^(\w+)\((.*)\)$/s.exec(text) ?? [];
  return tool === undefined || pattern === undefined ? undefined : { tool, pattern };
}
