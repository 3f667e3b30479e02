import type { Command } from '../loader/programs/model.ts';
import type { Argument } from '../source/scripts/shell/values.ts';

/** The simple commands whose failure is that of a whole inline command. */
export const decidingIn = ({ facts }: Command): (readonly Argument[])[] =>
  facts?.commands.filter(([program]) => program && facts.deciding.includes(program.offset)) ?? [];

/** When one of these comes last, the host takes exit 1 for an answer (Claude Code 2.1.358). */
export const takesOneForAnswer = (command: Command): boolean =>
  /^(?:grep|rg|find|diff|test|\[)$/.test(decidingIn(command).at(-1)?.[0]?.value ?? '');
