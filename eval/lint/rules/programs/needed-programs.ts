// The programs that a plugin cannot do without: those that it starts without asking whether they are there.
import type { Plugin } from '../../../loader/model.ts';
import type { Command } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { ShellFacts } from '../../../source/scripts/shell/facts.ts';
import type { Problem } from '../../rule.ts';

export interface NeededProgram {
  readonly name: string;
  readonly at: Problem['at'];
  /** All that the same code starts. */
  readonly beside: readonly string[];
}

/** These run the program that follows them in an environment of their own. */
const BRINGS_PROGRAMS = /^(uvx?|poetry|npx|bunx)$/;
const WRAPPER = /^(env|exec|nohup|setsid|time|nice|timeout)$/;
const SPAWNS = /^(child_process\.(exec|spawn)\w*|subprocess\.(run|call|check_\w+|Popen)|os\.system)$/;
const ASKS_FOR_SYSTEM = /^(platform|win32|darwin|Darwin|Windows|nt|which)$/;

export function programsNeededBy({ programs }: Plugin): NeededProgram[] {
  return [
    ...programs.commands.flatMap((command) => [
      ...neededByShell(command.facts, (offset) => locate(command.file, command.offsetOf(offset)), true),
      ...neededByCalls(command),
    ]),
    ...programs.scripts.flatMap(({ file, shell, shebang, role, starts }) => {
      if (!file || role !== 'run' || starts.every(({ guard }) => guard === 'tested' || guard === 'prepared')) return [];
      const [program = '', name = ''] = shebang?.words ?? [];
      const usesShebang = program.endsWith('/env') && starts.some(({ access }) => access === 'execute');
      return [
        ...(usesShebang ? [{ name, at: locate(file, file.text.indexOf(name)), beside: [] }] : []),
        ...neededByShell(shell, (offset) => locate(file, offset), false),
      ];
    }),
  ];
}

function neededByShell(
  facts: ShellFacts | undefined,
  at: (offset: number) => Problem['at'],
  isCommand: boolean,
): NeededProgram[] {
  if (!facts || facts.variables.some(({ name }) => /^(OSTYPE|OS|MSYSTEM|WSL_\w+)$/.test(name))) return [];
  const started = new Map(facts.uses.filter(({ access }) => access === 'execute').map((use) => [use.offset, use]));
  const beside = [...new Set([...started.values()].map(({ value }) => value))];
  if (beside.includes('uname')) return [];
  const words = facts.commands.flatMap((each) =>
    each.map(({ value, offset }, index) => ({
      value,
      offset,
      first: each[0]?.value ?? '',
      head: each[1]?.value ?? '',
      index,
    })),
  );
  // A name that is handed to `command -v`, or to a function that does the same, is asked about.
  const asked = new Set([
    ...facts.functions,
    ...words
      .filter(({ offset, index, first }) => index > 0 && !started.has(offset) && !WRAPPER.test(first))
      .map(({ value }) => value),
  ]);
  const brought = new Set(
    words
      .filter(({ first, head }) => BRINGS_PROGRAMS.test(WRAPPER.test(first) ? head : first))
      .map(({ offset }) => offset),
  );
  const sources =
    facts.uses.some(({ access }) => access === 'source') || facts.variables.some(({ name }) => name === 'PATH');
  // A failure that is passed over matters when a script of the plugin is lost with it.
  const interprets = facts.uses.filter(({ access }) => access === 'interpret').map(({ offset }) => offset);
  const wrappers = words
    .filter(({ value, index }) => index === 0 && WRAPPER.test(value))
    .map((word) => ({ ...word, guard: undefined }));
  return [...started.values(), ...wrappers]
    .filter(({ value, offset, guard }) => {
      if (
        asked.has(value) ||
        brought.has(offset) ||
        (guard && !(guard === 'fallback' && isCommand && interprets.length > 0))
      )
        return false;
      // Another file may define these, or put them on the PATH.
      return !(sources && /^(python|pip|say|open)$/.test(value));
    })
    .map(({ value, offset }) => ({ name: value, at: at(offset), beside }));
}

function neededByCalls({ behaviour }: Command): NeededProgram[] {
  if (!behaviour || [...behaviour.strings].some((text) => ASKS_FOR_SYSTEM.test(text))) return [];
  const spawns = behaviour.calls.filter(({ name }) => SPAWNS.test(name));
  const nameOf = (text = '') => text.split(' ', 1)[0] ?? '';
  const beside = spawns.flatMap(({ strings }) => strings.map(nameOf));
  return spawns
    .filter(({ isCaught }) => !isCaught)
    .map(({ strings, place }) => ({ name: nameOf(strings[0]), at: locate(place.file, place.offset), beside }));
}
