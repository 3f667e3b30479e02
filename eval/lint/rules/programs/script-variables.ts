import { IMAGINED_INPUT } from '../../../core/host/variables.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Script } from '../../../loader/programs/model.ts';

export const READS_STANDARD_INPUT = /stdin|\$\(\s*(cat|jq)\b|\bread\b|^\s*jq\b|\(0[,)]|\binput\(/m;
const READS_VARIABLE = /(?<=(?:\benv\.|\b(?:env|environ)\[["']|\b(?:environ\.get|getenv)\(["']))(?:CLAUDE|TOOL)_\w+/g;

/** The host's variables, real or imagined, that a script reads with nothing else to go on. */
export function variablesNeededBy({ file, shell, language }: Script): { name: string; offset: number }[] {
  const text = file?.text ?? '';
  const lacksInput = (name: string) => IMAGINED_INPUT.test(name) && !READS_STANDARD_INPUT.test(text);
  if (language !== 'shell') {
    const read = new Map([...text.matchAll(READS_VARIABLE)].reverse().map(({ 0: name, index }) => [name, index]));
    return [...read].filter(([name]) => lacksInput(name)).map(([name, offset]) => ({ name, offset }));
  }
  const uses = shell?.variables.filter(({ name }) => /^(CLAUDE|TOOL)_/.test(name)) ?? [];
  const doubted = new Set(uses.filter(({ optional, tested }) => optional || tested).map(({ name }) => name));
  const excused = new Set([...doubted].filter((name) => !lacksInput(name)));
  return uses.filter(({ name }) => !excused.has(name));
}

/** The variables that settings, or another command or script, may set for a script. */
export function namesPassedOn({ programs, settings }: Plugin): ReadonlySet<string> {
  const texts = [...programs.commands.map(({ text }) => text), ...programs.scripts.map(({ file }) => file?.text ?? '')];
  const declared = [...settings, ...programs.commands.flatMap(({ owner }) => owner ?? [])].flatMap((data) =>
    data.get('env').members(),
  );
  return new Set([
    ...declared.map(({ key }) => key),
    ...texts.flatMap((text) => text.match(/\b(CLAUDE|TOOL)_\w{1,80}(?==|["']\]\s?=[^=])/g) ?? []),
  ]);
}
