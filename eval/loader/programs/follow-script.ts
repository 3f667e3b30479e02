import { PLUGIN_ROOT } from '../../core/host/variables.ts';
import { isWithin, nameOf, parentOf } from '../../source/paths.ts';
import { describeInterpreter, languageOfName, type Language } from '../../source/scripts/interpreters.ts';
import { UNKNOWN } from '../../source/scripts/shell/values.ts';
import type { SourceFile } from '../../source/source-file.ts';
import { followShell } from './follow-shell.ts';
import type { Start } from './model.ts';
import { mounted } from './mount.ts';
import { formatOf, resolveImport } from './node-modules.ts';
import { resolvePythonImport } from './python-modules.ts';
import type { Target } from './resolve-path.ts';
import type { Lead, Route, Survey } from './route.ts';
import type { OpenScript } from './script-book.ts';

interface Visit {
  readonly script: OpenScript;
  readonly file: SourceFile;
  /** Interpreters follow a link before they look for what a script imports. One that leaves the plugin becomes a copy. */
  readonly real: string;
  readonly start: Start;
  readonly route: Route;
}

interface Statement {
  readonly written: string;
  readonly offset: number;
  readonly optional: boolean;
  readonly caught: boolean;
}

const READERS = { shell: readShell, javascript: readJavaScript, python: readPython };

/** Records a script, and all that it runs and loads in turn. */
export async function followScript(survey: Survey, { path, start, route: before }: Lead): Promise<void> {
  const { book, tree, plugin } = survey;
  const script = book.open(path, before.role, before.from);
  const { file, shebang } = script;
  const interpreter = start.interpreter ?? (start.access === 'source' ? undefined : shebang?.interpreter);
  script.starts.push({ ...start, interpreter });
  // A file with no extension and no shebang is in the language of whatever reads it.
  if (!shebang && !nameOf(path).includes('.')) script.language ??= languageByUse(start);
  const { language } = script;
  if (!file || !language) return;

  const entry = tree.find(path);
  const real = entry.kind === 'file' && isWithin(plugin.folder, entry.real) ? entry.real : path;
  const entryFolder = start.access === 'import' ? before.entryFolder : parentOf(real);
  const managed = Boolean(before.managed || script.bringsPackages);
  const extendsPath = Boolean(before.extendsPath) || (language === 'python' && file.text.includes('sys.path'));
  const route = { ...before, interpreter, entryFolder, managed, extendsPath };
  if (!book.isNew(JSON.stringify([path, start.access, { ...route, command: route.command?.launcher }]))) return;
  const leads = await READERS[language](survey, { script, file, real, start, route });
  await Promise.all(leads.map((lead) => followScript(survey, lead)));
}

function languageByUse({ access, interpreter }: Start): Language | undefined {
  if (access === 'execute' || access === 'source') return 'shell';
  return interpreter && describeInterpreter(interpreter).language;
}

async function readShell(survey: Survey, { script, file, real, start, route }: Visit): Promise<Lead[]> {
  const { plugin, book, parsers } = survey;
  const own = real === script.path ? mounted(real) : UNKNOWN;
  // In a sourced file, $0 is the script that sources it.
  const mayBeSourced = start.access === 'source' || (route.role !== 'run' && !script.shebang);
  const root: Record<string, string> = plugin.kind === 'plugin' ? { [PLUGIN_ROOT]: mounted(plugin.folder) } : {};
  const variables = {
    ...route.command?.folders,
    ...root,
    HOME: '~',
    BASH_SOURCE: own,
    0: mayBeSourced ? UNKNOWN : own,
  };
  const facts = book.note(script, route.role, await parsers.shell(file, variables));
  script.shell ??= facts;
  return facts ? followShell(survey, facts, file, route) : [];
}

async function readJavaScript(survey: Survey, visit: Visit): Promise<Lead[]> {
  const { script, file, real, route } = visit;
  const { interpreter } = route;
  const runner = interpreter && describeInterpreter(interpreter).language === 'javascript' ? interpreter : undefined;
  const parsed = await survey.parsers.javaScript(file, formatOf(survey.reader, survey, real), runner !== 'node');
  const facts = survey.book.note(script, route.role, parsed);
  script.javascript ??= facts;
  return (facts?.imports ?? []).flatMap((each) =>
    load(survey, visit, resolveImport(survey.reader, survey, real, each, runner), { ...each, written: each.specifier }),
  );
}

async function readPython(survey: Survey, visit: Visit): Promise<Lead[]> {
  const { script, file, real, start, route } = visit;
  const facts = survey.book.note(script, route.role, await survey.parsers.python(file));
  const isEntry = (start.access === 'execute' || start.access === 'interpret') && !file.text.includes('__package__');
  const { entryFolder = '', managed = false, extendsPath = false } = route;
  const search = { entryFolder, managed, open: route.role !== 'run' || managed || extendsPath };
  return (facts?.imports ?? []).flatMap((each) => {
    const targets: Target[] =
      isEntry && each.module.startsWith('.')
        ? [{ kind: 'no-package' }]
        : resolvePythonImport(survey, real, each, search);
    return targets.flatMap((target) => load(survey, visit, target, { ...each, written: each.module }));
  });
}

function load({ book, plugin }: Survey, { file, route }: Visit, target: Target, statement: Statement): Lead[] {
  const { written, offset, caught } = statement;
  if (target?.kind === 'found') {
    if (!languageOfName(target.path) || /node_modules\/|\.d\.ts$/.test(target.path)) return [];
    const start = { access: 'import', interpreter: route.interpreter, command: route.command } as const;
    return [{ path: target.path, start, route: { ...route, optional: Boolean(route.optional || caught) } }];
  }
  // The model can install what a skill's tool needs, and a project has its own set-up.
  const needsPackages = route.role === 'run' && !route.managed && !route.optional && plugin.kind === 'plugin';
  if (target && !caught && (target.kind !== 'package' || needsPackages)) {
    const certain = route.role !== 'extra' && !route.optional && !statement.optional;
    book.miss({ reason: target, access: 'import', file, offset, written, certain });
  }
  return [];
}
