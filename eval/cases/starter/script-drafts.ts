import type { DocumentedCommand, Plugin } from '../../loader/model.ts';
import { whatWasWithheld } from '../../runtime/observation.ts';
import { lineOf } from '../../runtime/script-line.ts';
import { commandsByScript, startScript } from '../../runtime/script-starts.ts';
import { lastThrown } from '../../runtime/thrown.ts';
import { nameOf } from '../../source/paths.ts';
import type { Draft, Drafter } from './drafter.ts';

const MOST_LINES = 3;
const SECONDS = 10;
/** The script asks for what another machine may have. */
const ASKS_FOR_INSTALL = /install|command not found|not available/i;

/** For each script that a skill runs, some of the lines that start it. `plugin` is the installed one, with its programs. */
export async function draftScripts(drafter: Drafter, plugin: Plugin): Promise<Draft[]> {
  const drafts = commandsByScript(plugin.documented).map((commands) => draftScript(drafter, plugin, commands));
  return (await Promise.all(drafts)).flat();
}

async function draftScript(drafter: Drafter, plugin: Plugin, commands: readonly DocumentedCommand[]): Promise<Draft[]> {
  const { installed, bench } = drafter;
  const starts = await bench.inTurn(() =>
    installed.withSession({}, (session) => startScript(commands, plugin, session, { ...bench, seconds: SECONDS })),
  );
  const [first] = starts;
  if (!first) return [];
  const draftLines = (lines: readonly { command: DocumentedCommand; line: string }[], mayFail: boolean) =>
    drafter.draftAll(
      lines.map(({ command, line }) => ({
        words: [
          command.document.name,
          nameOf(command.script.path),
          command.arguments.find((word) => !word.isBlank)?.value,
        ],
        skill: command.document.name,
        actions: [{ kind: 'run', line }],
        kindOf: ([output]) =>
          output?.needsMore || (output?.failure && ASKS_FOR_INSTALL.test(output.text)) ? undefined : 'script',
        isGuess: true,
        mayFail,
      })),
    );
  const started = starts.filter(({ failure, run }) => !failure && run.ending === 'exit' && !whatWasWithheld(run));
  const help = { ...first.command, arguments: [] };
  // A line that works shows the most. A stack trace would change with any edit.
  const tries = [
    () => draftLines(started.filter(({ run }) => run.exitCode === 0).slice(0, MOST_LINES), false),
    () => draftLines(first.failure ? [] : [{ command: help, line: `${lineOf(help, plugin)} --help` }], false),
    () => draftLines(started.filter(({ run }) => !lastThrown(run.stderr)).slice(0, 1), true),
  ];
  for (const attempt of tries) {
    const drafts = await attempt();
    if (drafts.length > 0) return drafts;
  }
  const cause =
    first.failure?.line ?? whatWasWithheld(first.run)?.reason ?? 'no line of its skill runs without real input';
  bench.warn(`${first.command.script.path} has no case: ${cause}`);
  return [];
}
