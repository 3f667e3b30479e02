import type { Environment } from '../../core/environment.ts';
import type { Unchecked } from '../../core/lint-report.ts';
import { groupBy } from '../../core/lists.ts';
import { INPUT_LIMITS } from '../../source/limits.ts';
import { MOST_COMMANDS } from '../../source/scripts/inline-commands.ts';
import { UNKNOWN } from '../../source/scripts/shell/values.ts';
import type { InstructedPlugin } from '../model.ts';
import type { ProjectReader } from '../project-reader.ts';
import { bundledScriptsOf } from './bundled-scripts.ts';
import { commandLinesOf } from './command-lines.ts';
import { readFileModes } from './file-modes.ts';
import { followScript } from './follow-script.ts';
import type { CommandLine, Programs } from './model.ts';
import type { Parsers } from './parsers.ts';
import { ProgramLog } from './program-log.ts';
import { mounted } from './resolve-path.ts';

/** Gives each plugin its programs. Python is started before the first `await`, so that it works beside the caller. */
export async function loadPrograms(
  reader: ProjectReader,
  plugins: readonly InstructedPlugin[],
  env: Environment,
): Promise<(InstructedPlugin & { readonly programs: Programs })[]> {
  const { parsers } = reader;
  const pending = plugins.map(async (plugin) => ({ plugin, programs: await followPlugin(reader, parsers, plugin) }));
  const followed = await Promise.all(pending);
  const modesOf = await readFileModes(
    reader,
    followed.flatMap(({ programs }) => programs.scripts),
    env,
  );
  return followed.map(({ plugin, programs }) => ({
    ...plugin,
    programs: { ...programs, scripts: programs.scripts.map((script) => ({ ...script, ...modesOf(script) })) },
  }));
}

async function followPlugin(reader: ProjectReader, parsers: Parsers, plugin: InstructedPlugin): Promise<Programs> {
  const { tree } = reader;
  const context = { reader, tree, plugin, parsers, log: new ProgramLog({ tree, plugin }) };
  const isProjectRoot = plugin.kind === 'project' && tree.isFolder('.claude');
  const lines = [...groupBy(commandLinesOf(plugin, isProjectRoot), ({ file }) => file.path)].flatMap(([path, all]) => {
    if (all.length > MOST_COMMANDS) context.log.skip(path, `only the first ${MOST_COMMANDS} commands were checked`);
    return all.slice(0, MOST_COMMANDS);
  });
  if (lines.some(({ text, inExample }) => !inExample && /\bpython|\.py\b/.test(text))) parsers.pythonProcess.start();

  const followLine = async (line: CommandLine) => {
    // This loads the shell parser.
    const { followCommand } = await import('./follow-command.ts');
    const pending = await followCommand(context, line, isProjectRoot ? mounted('') : '.');
    await Promise.all(pending.map((next) => followScript(context, next)));
  };
  await Promise.all([
    ...bundledScriptsOf(tree, plugin).map((script) => followScript(context, script)),
    // The host loads a hooks module with its own Bun.
    ...plugin.declaredPaths
      .filter(({ field, target }) => field === 'modules' && target.kind === 'file')
      .map(({ path, data }) =>
        followScript(context, {
          path,
          start: { access: 'module', interpreter: 'bun' },
          conditions: { role: 'run', from: data.file.path, folder: UNKNOWN },
        }),
      ),
    ...lines.map(followLine),
  ]);
  const programs = context.log.close();
  if (!lines.some(({ launcher }) => launcher === 'hook')) return programs;
  return (await import('./trace-hooks.ts')).traceHooks(programs, parsers);
}

/** The hooks' scripts that are too long to trace, and the hooks that take too many steps. */
export function listUntraced({ scripts, commands }: Programs): Unchecked[] {
  const long = scripts.filter(
    ({ file, language, starts }) =>
      language &&
      (file?.text.length ?? 0) > INPUT_LIMITS.tracedCharacters &&
      starts.some(({ command }) => command?.launcher === 'hook'),
  );
  const unfinished = commands.filter(({ behaviour }) => behaviour?.isComplete === false);
  return [
    ...long.map(({ path }) => ({ file: path, reason: 'too long to trace, so what it does as a hook is not checked' })),
    ...[...new Set(unfinished.map(({ file }) => file.path))].map((file) => ({
      file,
      reason: 'a hook in it takes too many steps to trace, so not all that it does is checked',
    })),
  ];
}
