import {
  HOST_VARIABLES,
  IMAGINED_FOLDER,
  IMAGINED_INPUT,
  PLUGIN_DATA,
  PLUGIN_ROOT,
  SKILL_DIR,
  type GivenVariables,
} from '../../../core/host/variables.ts';
import { nearNames } from '../../../core/suggest.ts';
import { listChoices } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { CommandLine } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { VariableUse } from '../../../source/scripts/shell/facts.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

const READ_INPUT = "read the event's JSON from standard input, with jq for example";

export const unsetVariable: Rule = {
  id: 'unset-variable',
  severity: 'warning',
  why: 'The host gives a command only a few variables, which differ from place to place, and any other is empty. A hook gets its input as JSON on standard input.',
  bad: hook('echo "$TOOL_INPUT"'),
  good: hook('jq .tool_input'),
  *check(plugin) {
    const { commands, scripts } = plugin.programs;
    for (const command of commands) {
      for (const use of firstOfEach(command.facts?.variables)) {
        const problem = judge(use, command);
        if (problem && !isSetBy(plugin, use.name))
          yield { at: locate(command.file, command.offsetOf(use.offset)), ...problem };
      }
    }
    for (const { file, shell, starts } of scripts) {
      const launchers = starts.flatMap(({ command }) => command ?? []);
      // With a default anywhere, the script knows that the variable may be absent.
      const optional = new Set(shell?.variables.filter((use) => use.optional).map(({ name }) => name));
      for (const use of firstOfEach(shell?.variables)) {
        if (!file || optional.has(use.name) || !/^(CLAUDE|TOOL)_/.test(use.name)) continue;
        const [problem, ...others] = launchers.map((command) =>
          judge(use, { ...command, given: { ...command.given, replaced: [] } }),
        );
        if (!problem || others.includes(undefined) || isSetBy(plugin, use.name)) continue;
        yield { at: locate(file, use.offset), ...problem, severity: undefined };
      }
    }
  },
};

const firstOfEach = (uses: readonly VariableUse[] = []): VariableUse[] => [
  ...new Map(uses.toReversed().map((use) => [use.name, use])).values(),
];

/** A command or script may pass it on, and settings may give it to all. */
const isSetBy = ({ programs, settings }: Plugin, name: string): boolean =>
  settings.some((file) => file.get('env').get(name).exists) ||
  [...programs.commands.map(({ text }) => text), ...programs.scripts.map(({ file }) => file?.text ?? '')].some((text) =>
    text.includes(`export ${name}`),
  ) ||
  programs.commands.some(
    ({ text, facts }) => text.includes(`${name}=`) && !facts?.variables.some((use) => use.name === name),
  );

function judge({ name, optional }: VariableUse, { launcher, given }: CommandLine): Omit<Problem, 'at'> | undefined {
  const available = [...given.replaced, ...given.exported];
  if (available.includes(name)) return undefined;
  const message = `$${name} is never set`;
  if (launcher === 'hook' && IMAGINED_INPUT.test(name))
    return optional && name === 'FILE' ? undefined : { message, help: READ_INPUT };
  if (optional) return undefined;
  if (HOST_VARIABLES.includes(name)) {
    const fails =
      [PLUGIN_ROOT, PLUGIN_DATA, SKILL_DIR].includes(name) &&
      (launcher === 'hook' || launcher === 'inline' || name === PLUGIN_ROOT);
    const help = name.endsWith('SESSION_ID') && launcher === 'hook' ? READ_INPUT : offer(given);
    return { message: `$${name} is not set here`, help, severity: fails ? 'critical' : undefined };
  }
  const [meant] = name.length > 12 ? nearNames(name, HOST_VARIABLES) : [];
  if (!meant && !IMAGINED_FOLDER.test(name)) return undefined;
  return { message, help: meant && available.includes(meant) ? `did you mean \${${meant}}?` : offer(given) };
}

function offer({ replaced, exported }: GivenVariables): string {
  const folders = [...new Set([...replaced, ...exported])].filter((name) => /ROOT|DIR|DATA/.test(name));
  return folders.length > 0
    ? `use ${listChoices(folders.map((name) => `\${${name}}`))}`
    : 'find the folder from "$0", or pass it as an argument';
}
