import type { ParsedScript, SyntaxNode } from 'unbash';
import { givesUp } from './syntax.ts';

const FIRST = /^"?\$(?:1|\{1(?::?[-?][^}]*)?\})"?$/;

/** Whether the script's top level has a `case` on its first argument, which takes plain words and refuses any other. */
export function hasSubcommands({ commands }: ParsedScript, source: string): boolean {
  const holders = new Set<string>();
  let isShifted = false;
  for (const { command, pos, end } of commands) {
    if (command.type === 'Command') {
      for (const each of command.prefix)
        if (each.type === 'Assignment' && !isShifted && FIRST.test(each.text.replace(/^\w+=/, '')))
          holders.add(each.name);
    } else if (command.type === 'Case') {
      const { text } = command.word;
      if ((!isShifted && FIRST.test(text)) || holders.has(text.replace(/["${}]/g, ''))) return refusesOthers(command);
    }
    isShifted ||= command.type !== 'Function' && /\b(?:shift|set --)(?![\w-])/.test(source.slice(pos, end));
  }
  return false;
}

function refusesOthers({ items }: Extract<SyntaxNode, { type: 'Case' }>): boolean {
  const last = items.at(-1);
  const arePlain = items.slice(0, -1).every(({ pattern }) => pattern.every(({ value }) => /^[\w-]*$/.test(value)));
  return arePlain && last?.pattern.at(-1)?.text === '*' && givesUp(last.body.commands.at(-1)?.command);
}
