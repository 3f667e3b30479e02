import { IMAGINED_INPUT } from '../../../core/host/variables.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Script } from '../../../loader/programs/model.ts';
import type { Behaviour } from '../../../source/scripts/behaviour/behaviour.ts';

const OF_HOST = /^(CLAUDE|TOOL)_/;

/** What each hook that reaches a script does. */
const runsOf = ({ file }: Script, { programs }: Plugin): Behaviour[] =>
  programs.commands.flatMap(({ behaviour }) => (file && behaviour?.files.has(file) ? behaviour : []));

/** Whether hooks run a script, and none of them looks at its standard input. */
export function ignoresInput(script: Script, plugin: Plugin): boolean {
  const runs = runsOf(script, plugin);
  return runs.length > 0 && runs.every(({ isComplete, readsInput }) => isComplete && !readsInput);
}

/** The host's variables, real or imagined, that a script reads with nothing else to go on. */
export function variablesNeededBy(script: Script, plugin: Plugin): { name: string; offset: number }[] {
  const lacksInput = (name: string) => IMAGINED_INPUT.test(name) && ignoresInput(script, plugin);
  if (script.language !== 'shell') {
    return runsOf(script, plugin)
      .flatMap(({ variables }) => variables)
      .filter(({ name, place }) => place.file === script.file && OF_HOST.test(name) && lacksInput(name))
      .map(({ name, place }) => ({ name, offset: place.offset }));
  }
  const uses = script.shell?.variables.filter(({ name }) => OF_HOST.test(name)) ?? [];
  const doubted = new Set(uses.filter(({ optional, tested }) => optional || tested).map(({ name }) => name));
  const excused = new Set([...doubted].filter((name) => !lacksInput(name)));
  return uses.filter(({ name }) => !excused.has(name));
}

/** The variables that settings, or another command or script, may set for a script. */
export function namesPassedOn({ programs: { commands, scripts }, settings }: Plugin): ReadonlySet<string> {
  const shells = [...commands.flatMap(({ facts }) => facts ?? []), ...scripts.flatMap(({ shell }) => shell ?? [])];
  const declared = [...settings, ...commands.flatMap(({ owner }) => owner ?? [])].flatMap((data) =>
    data.get('env').members(),
  );
  return new Set([
    ...declared.map(({ key }) => key),
    ...shells.flatMap(({ assigned }) => [...assigned]),
    // As in `env NAME=value`.
    ...shells.flatMap((shell) => shell.commands.flat()).flatMap(({ value }) => /^\w+(?==)/.exec(value) ?? []),
    ...commands.flatMap(({ behaviour }) => [...(behaviour?.assigned ?? [])]),
  ]);
}
