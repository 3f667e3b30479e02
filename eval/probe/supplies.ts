// What a failed run may have lacked. Its words only propose these: a run that has them decides.
import { delimiter, join } from 'node:path';
import { pathVariableOf, type Environment } from '../core/environment.ts';
import { listChoices } from '../core/text.ts';
import type { Skip } from '../lint/rules/probe/evidence.ts';
import type { Plugin } from '../loader/model.ts';
import type { Observation } from '../runtime/observation.ts';
import { canRun } from '../source/find-program.ts';
import { isProgramName, type Crash } from './crash.ts';
import { inBrief, type Testbed } from './testbed.ts';

export interface Supply {
  /** Puts it in place, and gives the variables with which a run has it. */
  provide(): Environment;
  /** For when the run with it ended in another way. */
  excuse(supplied: Observation): Skip;
}

const MOST_NAMES = 60;
const SETTING = /\b[A-Z][A-Z\d_]*_(KEY|TOKEN|SECRET|PASSWORD|URL|URI)\b/g;
/** Claude Code would set the first two, and the rest steer the interpreter. */
const NO_SETTING = /^(CLAUDE_(?!PLUGIN_OPTION_)|TOOL_|PYTHON|NODE_|BASH|LD_|DYLD_|GIT_|ENV$)/;
/** The interpreter raises these by itself. With some setting, the code might only go round its fault. */
const SLIP = /^(Type|Key|Attribute|Index)Error/;
const RAN = '.ran';

const wordsIn = (text: string, word: RegExp): string[] => text.slice(-4000).match(word) ?? [];
const firstOf = (names: readonly string[]): string[] => [...new Set(names)].slice(0, MOST_NAMES);
const shellCodeOf = ({ programs }: Plugin) =>
  [...programs.commands.map(({ facts }) => facts), ...programs.scripts.map(({ shell }) => shell)].flatMap(
    (facts) => facts ?? [],
  );

/** `said` is the line of the run's output that tells most. */
export const suppliesFor = (run: Observation, crash: Crash | undefined, said: string, testbed: Testbed): Supply[] =>
  [standInPrograms, madeUpValues].flatMap((propose) => propose(run, crash, inBrief(said), testbed) ?? []);

function standInPrograms(run: Observation, crash: Crash | undefined, said: string, testbed: Testbed) {
  const { plugin, session } = testbed;
  const [variable, path] = pathVariableOf(session.env);
  const started = shellCodeOf(plugin).flatMap(({ commands }) =>
    commands.map((words) => words[/^(command|which|type|hash)$/.test(words[0]?.value ?? '') ? words.length - 1 : 0]),
  );
  // In `python x || python3 x`, a stand-in for the first would hide the crash of the second.
  const isOwnCrash = crash !== undefined && crash.cause !== 'missing-program';
  const words = isOwnCrash
    ? wordsIn(crash.line, /[\w.-]*\w/g)
    : [...wordsIn(run.stdout + run.stderr, /[\w.-]*\w/g).toReversed(), ...started.map((word) => word?.value ?? '')];
  const isAbsent = (name: string) => !path.split(delimiter).some((folder) => canRun(join(folder, name)));
  const names = firstOf(words.filter((word) => /^[a-z_][\w.-]{0,40}$/i.test(word) && isProgramName(word, testbed)));
  const absent = names.filter(isAbsent);
  if (absent.length === 0) return undefined;
  const folder = join(session.home, 'stand-ins');
  return {
    provide() {
      for (const name of absent) session.write(join(folder, name), `#!/bin/sh\n: >"$0${RAN}"\n`);
      return { [variable]: path + delimiter + folder };
    },
    excuse({ written }) {
      const name = absent.find((each) => written.some((file) => file.endsWith(`/${each}${RAN}`)));
      return { kind: 'program', reason: name ? `${name} is not installed here` : `it needs a program: ${said}` };
    },
  } satisfies Supply;
}

function madeUpValues(run: Observation, crash: Crash | undefined, said: string, { plugin, session }: Testbed) {
  const named = wordsIn(crash?.text ?? run.stdout + run.stderr, /\b([A-Z][A-Z\d_]{2,}|[a-z]+_\w+)\b/g).toReversed();
  const scripts = SLIP.test(said) ? [] : plugin.programs.scripts;
  const settings = scripts.flatMap(({ file }) => file?.text.match(SETTING) ?? []);
  // A shell variable that some branch forgets to assign is no setting of the user's.
  const code = shellCodeOf(plugin);
  const isOwn = (name: string) => !settings.includes(name) && code.some(({ assigned }) => assigned.has(name));
  const names = firstOf([...named, ...settings]).filter(
    (name) => !NO_SETTING.test(name) && session.env[name] === undefined && !isOwn(name),
  );
  if (names.length === 0) return undefined;
  const valueOf = (name: string) => (/UR[LI]$/.test(name) ? session.env.http_proxy : 'made-up');
  const likely = names.filter((name) => name.includes('_') && said.includes(name));
  return {
    provide: () => Object.fromEntries(names.map((name) => [name, valueOf(name)])),
    excuse: () => ({
      kind: 'secret',
      reason: `it needs a value for ${likely.length > 0 ? listChoices(likely) : `a variable: ${said}`}`,
    }),
  } satisfies Supply;
}
