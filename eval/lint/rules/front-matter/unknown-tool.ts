import { RETIRED_TOOLS, TOOL_NAMES } from '../../../core/host/tools.ts';
import { lookUp } from '../../../core/objects.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { skillWith } from '../../examples.ts';
import { entriesOf, hasOpenBracket, placeOf, toolFieldsOf, toolNameOf, type Entry } from '../../field-values.ts';
import { respellName } from '../../letter-case.ts';
import { replaceAll } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';

export const unknownTool: Rule = {
  id: 'unknown-tool',
  severity: 'warning',
  why: "Claude Code drops a tool name that it does not know without a word, so the tool is not granted, or not denied. Letter case matters. A retired name is INFO when its successor is listed too, and in `allowed-tools`, where it costs at most a prompt. So is a name there that is like none of Claude Code's, and may be a tool of another host or version.",
  bad: skillWith('allowed-tools: Read, Wirte'),
  good: skillWith('allowed-tools: Read, Write, Bash(git log *), mcp__github__get_issue'),
  *check({ documents }) {
    for (const field of documents.flatMap(toolFieldsOf)) {
      const entries = entriesOf(field);
      const listed = new Set(entries.map(toolNameOf));
      for (const entry of entries) {
        const problem = explain(entry, listed, field.key);
        if (problem) yield { at: placeOf(entry), ...problem };
      }
    }
  },
};

function explain(entry: Entry, listed: ReadonlySet<string>, field: string): Omit<Problem, 'at'> | undefined {
  const name = toolNameOf(entry);
  if (hasOpenBracket(entry.text)) {
    return { message: `${quote(entry.text)} in ${field} has no closing bracket`, help: 'close the pattern with ")"' };
  }
  if (name === '') {
    const message = `the pattern ${quote(entry.text)} in ${field} belongs to no tool`;
    return { message, help: 'remove the space between the tool and its pattern' };
  }
  if (TOOL_NAMES.includes(name) || /^mcp__./.test(name) || (name === '*' && field === 'tools')) return undefined;

  const successor = lookUp(RETIRED_TOOLS, name);
  if (successor !== undefined) {
    const covered = listed.has(successor);
    return {
      message: `${quote(name)} in ${field} is no longer a tool`,
      help: covered ? 'remove it' : `use ${quote(successor)}`,
      severity: covered || field === 'allowed-tools' ? 'info' : 'warning',
    };
  }
  const message = `${quote(name)} in ${field} is not a known tool`;
  const cased = respellName(name, TOOL_NAMES);
  if (cased === undefined) {
    const hint = didYouMean(name, TOOL_NAMES);
    const isForeign =
      !hint && field === 'allowed-tools' && /^(?:[A-Z][a-z]+){2,}$|^(?!mcp)[a-z]+(?:_[a-z]+)+$/.test(name);
    return {
      message,
      help: hint ?? adviceOn(name),
      doubt: isForeign ? 'another program may have that tool' : undefined,
    };
  }
  const offsets = entry.spans().map(({ start }) => start);
  return { message, help: `did you mean ${quote(cased)}?`, fix: replaceAll(entry.data.file, offsets, name, cased) };
}

function adviceOn(name: string): string {
  if (/^mcp/i.test(name)) return 'write an MCP tool as mcp__<server>__<tool>, with double underscores';
  if (/^list$/i.test(name)) return 'use "Glob" to list files';
  if (/^(?:\*|all)$/i.test(name)) return 'name each tool';
  if (/[^\w-]/.test(name)) return 'separate whole tool names with commas or spaces';
  return 'correct or remove the name; a command goes in a pattern, as Bash(git *)';
}
