import { PLUGIN_ROOT } from '../../core/host/variables.ts';
import { isWithin, joinPath, nameOf, parentOf } from '../../source/paths.ts';
import { describeInterpreter, languageOfName, type Language } from '../../source/scripts/interpreters.ts';
import { findFileReads } from '../../source/scripts/python-files.ts';
import { UNKNOWN } from '../../source/scripts/shell/values.ts';
import type { SourceFile } from '../../source/source-file.ts';
import { isSettingsFile } from '../path-hints.ts';
import { followShell } from './follow-shell.ts';
import { isSurelyRun, type Start, type Target } from './model.ts';
import { formatOf, resolveImport } from './node-modules.ts';
import type { LoadContext, OpenScript, PendingScript, RunConditions } from './program-log.ts';
import { isGuessed, namesTakenFrom, resolvePythonImport } from './python-modules.ts';
import { findInRoot, mounted } from './resolve-path.ts';

interface Visit {
  readonly script: OpenScript;
  readonly file: SourceFile;
  /** Interpreters follow a link before they look for what a script imports. One that leaves the plugin becomes a copy. */
  readonly real: string;
  readonly start: Start;
  readonly conditions: RunConditions;
}

interface Statement {
  readonly written: string;
  readonly offset: number;
  readonly optional: boolean;
  readonly caught: boolean;
  readonly members?: readonly string[];
  readonly isGuess?: boolean;
}

const READERS = { shell: readShell, javascript: readJavaScript, python: readPython };

/** Records a script, and all that it runs and loads in turn. */
export async function followScript(
  context: LoadContext,
  { path, start, conditions: before }: PendingScript,
): Promise<void> {
  const { log, tree, plugin } = context;
  const script = log.open(path, before.role, before.from);
  const { file, shebang } = script;
  const interpreter = start.interpreter ?? (start.access === 'source' ? undefined : shebang?.interpreter);
  script.starts.push({ ...start, interpreter });
  // A file with no extension and no shebang is in the language of whatever reads it.
  if (!shebang && !nameOf(path).includes('.')) script.language ??= languageByUse(start);
  const { language } = script;
  if (!file || !language) return;

  const entry = tree.find(path);
  const real = entry.kind === 'file' && isWithin(plugin.folder, entry.real) ? entry.real : path;
  const entryFolder = (start.access === 'import' ? before.entryFolder : undefined) ?? parentOf(real);
  const managed = Boolean(before.managed || script.bringsPackages);
  const extendsPath = Boolean(before.extendsPath) || (language === 'python' && file.text.includes('sys.path'));
  const conditions = { ...before, interpreter, entryFolder, managed, extendsPath };
  if (!log.isNew(JSON.stringify([path, start.access, { ...conditions, command: conditions.command?.launcher }])))
    return;
  const pending = await READERS[language](context, { script, file, real, start, conditions });
  await Promise.all(pending.map((next) => followScript(context, next)));
}

function languageByUse({ access, interpreter }: Start): Language | undefined {
  if (access === 'execute' || access === 'source') return 'shell';
  return interpreter && describeInterpreter(interpreter).language;
}

async function readShell(
  context: LoadContext,
  { script, file, real, start, conditions }: Visit,
): Promise<PendingScript[]> {
  const { plugin, log, parsers } = context;
  const own = real === script.path ? mounted(real) : UNKNOWN;
  // In a sourced file, $0 is the script that sources it.
  const mayBeSourced = start.access === 'source' || (conditions.role !== 'run' && !script.shebang);
  const root: Record<string, string> = plugin.kind === 'plugin' ? { [PLUGIN_ROOT]: mounted(plugin.folder) } : {};
  const variables = {
    ...conditions.command?.folders,
    ...root,
    HOME: '~',
    BASH_SOURCE: own,
    0: mayBeSourced ? UNKNOWN : own,
  };
  const facts = log.note(script, conditions.role, await parsers.shell(file, variables));
  script.shell ??= facts;
  return facts ? followShell(context, facts, file, conditions) : [];
}

async function readJavaScript(context: LoadContext, visit: Visit): Promise<PendingScript[]> {
  const { script, file, real, conditions } = visit;
  const { interpreter } = conditions;
  const runner = interpreter && describeInterpreter(interpreter).language === 'javascript' ? interpreter : undefined;
  const parsed = await context.parsers.javaScript(file, formatOf(context.reader, context, real), runner !== 'node');
  const facts = context.log.note(script, conditions.role, parsed);
  script.javascript ??= facts;
  return (facts?.imports ?? []).flatMap((each) =>
    load(context, visit, resolveImport(context.reader, context, real, each, runner), {
      ...each,
      written: each.specifier,
    }),
  );
}

async function readPython(context: LoadContext, visit: Visit): Promise<PendingScript[]> {
  const { script, file, real, start, conditions } = visit;
  const { parsers } = context;
  // The tracer will want a hook's tree. Asked now, Python writes it while this process reads on.
  const isTraced = conditions.command?.launcher === 'hook';
  const parsed = parsers.python(file);
  if (isTraced) void parsers.translate('python', file.text, file.path);
  const facts = context.log.note(script, conditions.role, await parsed);
  script.python ??= facts;
  const { role, optional } = conditions;
  for (const { path, offset } of facts && isSurelyRun(role) ? findFileReads(file.text) : []) {
    const target = findInRoot(context, joinPath(parentOf(real), path));
    // The user may be meant to write a file of settings.
    if (target?.kind === 'missing' && !isSettingsFile(path))
      context.log.refer({ target, access: 'read', file, offset, written: path, role, guard: 'lazy', optional });
  }
  const isEntry = (start.access === 'execute' || start.access === 'interpret') && !file.text.includes('__package__');
  const { entryFolder = '', managed = false, extendsPath = false } = conditions;
  const search = { entryFolder, managed, extendsPath, open: conditions.role !== 'run' || managed || extendsPath };
  return (facts?.imports ?? []).flatMap((each) => {
    const targets: Target[] =
      isEntry && each.module.startsWith('.')
        ? [{ kind: 'no-package' }]
        : resolvePythonImport(context, real, each, search);
    return targets.flatMap((target) => {
      const taken = {
        members: namesTakenFrom(context, target, each),
        isGuess: isGuessed(context, real, target, each, entryFolder),
      };
      return load(context, visit, target, { ...each, ...taken, written: each.module });
    });
  });
}

function load(
  { log }: LoadContext,
  { file, conditions }: Visit,
  target: Target,
  statement: Statement,
): PendingScript[] {
  if (!target) return [];
  const { written, offset, caught, members, isGuess } = statement;
  const { role, optional, managed, interpreter, command } = conditions;
  const guard = caught ? 'caught' : statement.optional ? 'lazy' : undefined;
  log.refer({ target, access: 'import', file, offset, written, members, isGuess, role, guard, optional, managed });
  if (target.kind !== 'found' || !languageOfName(target.path) || /node_modules\/|\.d\.ts$/.test(target.path)) return [];
  const start = { access: 'import', interpreter, command, namedAt: { file, offset } } as const;
  return [{ path: target.path, start, conditions: { ...conditions, optional: Boolean(optional || caught) } }];
}
