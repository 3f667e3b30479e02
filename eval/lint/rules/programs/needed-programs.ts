// The programs that a plugin cannot do without: those that it starts without asking whether they are there.
import type { Plugin } from '../../../loader/model.ts';
import type { Command, Programs, Script, Start } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { ShellFacts } from '../../../source/scripts/shell/facts.ts';
import type { Problem } from '../../rule.ts';

export interface NeededProgram {
  readonly name: string;
  readonly at: Problem['at'];
  /** All that the same code starts. */
  readonly beside: readonly string[];
  readonly isCheckedByCallers?: () => boolean;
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
    ...programs.scripts.flatMap((script) => {
      const { file, shell, shebang, role, starts } = script;
      if (!file || role !== 'run' || starts.every(({ guard }) => guard === 'tested' || guard === 'prepared')) return [];
      const [program = '', name = ''] = shebang?.words ?? [];
      const usesShebang = program.endsWith('/env') && starts.some(({ access }) => access === 'execute');
      return [
        ...(usesShebang ? [{ name, at: locate(file, file.text.indexOf(name)), beside: [] }] : []),
        ...neededByShell(shell, (offset) => locate(file, offset), false),
      ].map((needed) => ({ ...needed, isCheckedByCallers: () => callersCheck(script, needed.name, programs) }));
    }),
  ];
}

/** Whether, on every way to a script, some code has made sure of a program. */
function callersCheck(script: Script, name: string, programs: Programs, passed = new Set<Script>()): boolean {
  // A way through a script that was already passed is judged there.
  if (passed.has(script)) return true;
  passed.add(script);
  const starts = script.starts.filter(({ namedAt }) => namedAt);
  const isChecked = ({ namedAt, command }: Start) => {
    const caller = programs.scripts.find(({ file }) => file === namedAt?.file);
    const facts = caller
      ? caller.shell
      : programs.commands.find(({ file, text }) => file === command?.file && text === command.text)?.facts;
    return (facts && checksFor(facts)(name)) || (caller && callersCheck(caller, name, programs, passed));
  };
  return starts.length > 0 && starts.every(isChecked);
}

const startedBy = ({ uses }: ShellFacts) =>
  new Map(uses.filter(({ access }) => access === 'execute').map((use) => [use.offset, use]));

const wordsOf = ({ commands }: ShellFacts) =>
  commands.flatMap((each) =>
    each.map(({ value, offset }, index) => ({
      value,
      offset,
      first: each[0]?.value ?? '',
      head: each[1]?.value ?? '',
      index,
    })),
  );

/** Whether shell code looks for a program, defines it, or asks which system it is on. */
function checksFor(facts: ShellFacts): (name: string) => boolean {
  const started = startedBy(facts);
  const asksForSystem =
    facts.variables.some(({ name }) => /^(OSTYPE|OS|MSYSTEM|WSL_\w+)$/.test(name)) ||
    [...started.values()].some(({ value }) => value === 'uname');
  // A name that is handed to `command -v`, or to a function that does the same, is asked about.
  const asked = new Set([
    ...facts.functions,
    ...wordsOf(facts)
      .filter(({ offset, index, first }) => index > 0 && !started.has(offset) && !WRAPPER.test(first))
      .map(({ value }) => value),
  ]);
  return (name) => asksForSystem || asked.has(name);
}

function neededByShell(
  facts: ShellFacts | undefined,
  at: (offset: number) => Problem['at'],
  isCommand: boolean,
): NeededProgram[] {
  if (!facts) return [];
  const started = startedBy(facts);
  const beside = [...new Set([...started.values()].map(({ value }) => value))];
  const words = wordsOf(facts);
  const isChecked = checksFor(facts);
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
        isChecked(value) ||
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
