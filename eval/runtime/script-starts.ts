import { groupBy } from '../core/lists.ts';
import type { DocumentedCommand, Plugin } from '../loader/model.ts';
import { commandLaunch } from './launch.ts';
import { whatWasWithheld, type Observation } from './observation.ts';
import type { RunOptions } from './observe.ts';
import { findMisplacedFile, readFailure, type StartFailure } from './script-failure.ts';
import { lineOf } from './script-line.ts';
import type { Session } from './session.ts';

/** One documented command, run. With no `failure`, its script started. */
export interface ScriptStart {
  readonly command: DocumentedCommand;
  /** As a skill would give it, and as a `run` case takes it. */
  readonly line: string;
  readonly run: Observation;
  readonly failure?: StartFailure;
}

/** A script that is still at work by then has started. */
const MOST_SECONDS = 5;
/** One that takes so long for so many commands in a row, as to set up its packages, will show nothing for the rest. */
const MOST_TIME_OUTS = 3;
/** As uv, bun and npm start their own errors. */
const RUNNER_GAVE_UP = /^\s*(?:error: |× |npm (?:error|ERR!))/m;

/** For each script that is there, the commands that the model is to run it with. */
export function commandsByScript(commands: readonly DocumentedCommand[]): DocumentedCommand[][] {
  const toRun = commands.filter(({ script, isInline }) => script.exists && !isInline);
  return [...groupBy(toRun, ({ script }) => script.path).values()].map((same) => {
    const whole = same.find(({ runner }) => runner.length > 0);
    // Outside a shell block, a script's name alone is short for the command that starts it, such as `python -m`.
    return same.map((command) =>
      whole && command.runner.length === 0 && command.setting !== 'shell'
        ? { ...command, runner: whole.runner, interpreter: whole.interpreter, script: whole.script }
        : command,
    );
  });
}

export const fetchesPackages = ({ runner }: DocumentedCommand): boolean =>
  /^(?:uv|npx|bunx|poetry)$/.test(runner[0] ?? '');

/** Runs the different lines among one script's commands in turn, until the script itself fails. */
export async function startScript(
  commands: readonly DocumentedCommand[],
  plugin: Plugin,
  session: Session,
  { signal, seconds }: Pick<RunOptions, 'signal' | 'seconds'>,
): Promise<ScriptStart[]> {
  const limits = { signal, seconds: Math.min(seconds, MOST_SECONDS) };
  const attempt = async (command: DocumentedCommand, line: string): Promise<ScriptStart> => {
    const run = await session.run(commandLaunch(line, command.document, session), limits);
    const failure =
      readFailure(run, plugin, command) ?? findMisplacedFile(run, command, plugin, session.installed.files);
    return { command, line, run, failure };
  };
  const starts: ScriptStart[] = [];
  for (const command of commands) {
    const line = lineOf(command, plugin);
    if (starts.some((start) => start.line === line)) continue;
    let start = await attempt(command, line);
    if (start.failure?.kind === 'lack' && fetchesPackages(command)) {
      // The runner may have what the bare interpreter lacks.
      const managed = await attempt(command, lineOf(command, plugin, true));
      if (managed.failure?.kind !== 'lack' && !RUNNER_GAVE_UP.test(managed.run.stderr) && managed.run.ending === 'exit')
        start = managed;
    }
    if (start.failure?.kind === 'thrown') {
      // An error that also comes before the parser can answer `--help` is none of the input's doing.
      const parses = plugin.programs.scripts.some(
        ({ path, python }) => path === command.script.path && python?.names.includes('parse_args'),
      );
      const help =
        parses &&
        !whatWasWithheld(start.run) &&
        (await attempt(command, `${lineOf({ ...command, arguments: [] }, plugin)} --help`));
      if (!help || help.failure?.line !== start.failure.line) start = { ...start, failure: undefined };
      // Another program failed, as pip does with no network.
      else if (help.failure.line.startsWith('subprocess.'))
        start = { ...start, failure: { ...help.failure, kind: 'lack' } };
    }
    starts.push(start);
    if (start.failure && start.failure.kind !== 'refused-argument') break;
    if (starts.length - starts.findLastIndex(({ run }) => run.ending !== 'timeout') > MOST_TIME_OUTS) break;
  }
  return starts;
}
