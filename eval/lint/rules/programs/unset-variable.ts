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
import type { CommandLine } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { readsOfFirstArgument } from './first-argument.ts';
import { hasFallback } from './misses.ts';
import {
  foldersNeededBy,
  isSetForModel,
  namesPassedOn,
  scriptsRunByModel,
  variablesNeededBy,
} from './script-variables.ts';

const READ_INPUT = "read the event's JSON from standard input, with jq for example";

export const unsetVariable: Rule = {
  id: 'unset-variable',
  severity: 'warning',
  why: 'Claude Code gives a command only a few variables, which differ from place to place, and any other is empty. A hook gets its input as JSON on standard input, and not in `$1`. A script that the model runs gets none of the folders, not even `CLAUDE_PLUGIN_ROOT`.',
  bad: hook('echo "$TOOL_INPUT"'),
  good: hook('jq .tool_input'),
  *check(plugin) {
    const { commands, scripts } = plugin.programs;
    let passedOn: ReadonlySet<string> | undefined;
    const isPassedOn = (name: string) => (passedOn ??= namesPassedOn(plugin)).has(name);
    for (const command of commands) {
      for (const use of firstOfEach(command.facts?.variables)) {
        // A test or an empty default does not make up for input that never comes.
        const copes = IMAGINED_INPUT.test(use.name)
          ? use.optional && !use.text.endsWith('-}')
          : use.optional || use.tested;
        const problem = copes ? undefined : judge(use.name, command);
        if (problem && !plugin.settings.some((file) => file.get('env').get(use.name).exists)) {
          const severity = hasFallback(command) ? undefined : problem.severity;
          yield { at: locate(command.file, command.offsetOf(use.offset)), ...problem, severity };
        }
      }
    }
    for (const at of readsOfFirstArgument(plugin))
      yield { at, message: '$1 is empty, since Claude Code gives a hook no arguments', help: READ_INPUT };
    for (const script of scriptsRunByModel(plugin)) {
      for (const { name, offset } of firstOfEach(foldersNeededBy(script))) {
        if (!script.file || isPassedOn(name) || isSetForModel(plugin, name)) continue;
        const help = 'find the folder from the path of the script, or pass it as an argument';
        yield { at: locate(script.file, offset), message: `$${name} is not set when the model runs a script`, help };
      }
    }
    for (const script of scripts) {
      const launches = script.starts.flatMap(({ command }) =>
        command ? { ...command, given: { ...command.given, replaced: [] } } : [],
      );
      for (const { name, offset } of launches.length > 0 ? firstOfEach(variablesNeededBy(script, plugin)) : []) {
        const [problem, ...others] = launches.map((command) => judge(name, command));
        if (!script.file || !problem || others.includes(undefined) || isPassedOn(name)) continue;
        yield { at: locate(script.file, offset), ...problem, severity: undefined };
      }
    }
  },
};

const firstOfEach = <Use extends { name: string }>(uses: readonly Use[] = []): Use[] => [
  ...new Map(uses.toReversed().map((use) => [use.name, use])).values(),
];

function judge(name: string, { launcher, given }: CommandLine): Omit<Problem, 'at'> | undefined {
  const available = [...given.replaced, ...given.exported];
  if (available.includes(name)) return undefined;
  const message = `$${name} is never set`;
  if (launcher === 'hook' && IMAGINED_INPUT.test(name)) return { message, help: READ_INPUT };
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
