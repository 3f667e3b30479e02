import { IMAGINED_INPUT, PATH_VARIABLES } from '../../../core/host/variables.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Script } from '../../../loader/programs/model.ts';
import type { Behaviour } from '../../../source/scripts/behaviour/behaviour.ts';
import { indexReach } from './reach.ts';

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

/** The scripts that documented commands reach, but for those that only a hook or server may be meant to. */
export function scriptsRunByModel({ documented, programs }: Plugin): Script[] {
  const entries = new Set(documented.filter(({ isInline }) => !isInline).map(({ script }) => script.path));
  if (entries.size === 0) return [];
  const reachOf = indexReach(programs);
  const reached = [...entries].flatMap((path) =>
    reachOf(path).scripts.filter((each) => each.role === 'tool' || each.path === path),
  );
  return [...new Set(reached)];
}

/** A read that fails, or that starts a path, when the variable is not set. */
const UNGUARDED_READ =
  /\benviron\[["'](CLAUDE_\w+)["']\](?!\s*=[^=])|(?:\b(?:join|resolve)\(\s*|\$\{)process\.env\.(CLAUDE_\w+)\s*[,}]/g;

/** The host's folders that a script reads from its environment with nothing else to go on. */
export function foldersNeededBy({ file, shell, language }: Script): { name: string; offset: number }[] {
  const text = file?.text ?? '';
  const reads =
    language === 'shell'
      ? (shell?.variables ?? []).map(({ name, offset, optional, tested }) => ({
          name,
          offset,
          isGuarded: optional || tested,
        }))
      : [...text.matchAll(UNGUARDED_READ)].map(({ 1: python, 2: node = '', index }) => ({
          name: python ?? node,
          offset: index,
          isGuarded: false,
        }));
  return reads.filter(({ name }) => {
    if (!PATH_VARIABLES.includes(name)) return false;
    const same = reads.filter((each) => each.name === name);
    // Code that has the name in any other form may test it.
    const isTested = language !== 'shell' && text.split(new RegExp(`["'.]${name}\\b`)).length - 1 > same.length;
    return !isTested && !same.some(({ isGuarded }) => isGuarded);
  });
}

/** Whether a documented command sets a variable, or a hook may leave it for the Bash tool. */
export const isSetForModel = ({ documented, programs }: Plugin, name: string): boolean =>
  documented.some(
    ({ assigned, runner }) => assigned.includes(name) || runner.some((word) => word.startsWith(`${name}=`)),
  ) ||
  [...programs.commands.map(({ text }) => text), ...programs.scripts.map(({ file }) => file?.text ?? '')].some(
    (text) => text.includes('CLAUDE_ENV_FILE') && text.includes(`${name}=`),
  );
