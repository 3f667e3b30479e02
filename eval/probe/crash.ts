// What a shell or an interpreter said as it gave up, and whose fault that is.
import { basename } from 'node:path';
import type { Skip } from '../lint/rules/probe/evidence.ts';
import type { Plugin } from '../loader/model.ts';
import { whyNeverRan, type NeverRan } from '../runtime/never-ran.ts';
import { DATA_NAME, PROJECT_NAME, ROOT_NAME, type Observation } from '../runtime/observation.ts';
import { lastThrown, type Thrown } from '../runtime/thrown.ts';
import { inBrief, type Testbed } from './testbed.ts';

export interface Crash extends Pick<Thrown, 'line' | 'text'> {
  readonly cause: NeverRan['cause'] | 'thrown';
}

/** No input and no machine explains these. */
const BUG = /^(NameError|UnboundLocalError|ReferenceError)\b/;
/** Words of bash, which `sh` takes for the names of programs. */
const BASH_WORD = /^(\[\[|source|declare|function|shopt|let|pushd|popd|mapfile|readarray|.*[=(){}$].*)$/;
const INSTALLER = /\b(npm|pnpm|yarn|bun|pip3?|uv)["', []+(install|ci|sync|add|pip)\b/;

/** What Node has gained since version 20: flags, modules, globals, and TypeScript. */
const NEWER_NODE = [
  /bad option: --(no-)?(experimental-)?(strip-types|transform-types|sqlite|webstorage|require-module|detect-module|(default-)?config-file|eventsource|addon-modules|permission|run|env-file-if-exists|use-system-ca|use-env-proxy|localstorage-file|entry-url|disable-sigusr1|max-old-space-size-percentage)\b/,
  /--(no-)?experimental-(strip-types|transform-types|sqlite)\S* is not allowed in NODE_OPTIONS/,
  /ERR_UNKNOWN_BUILTIN_MODULE.*node:sqlite|ERR_UNKNOWN_FILE_EXTENSION.*"\.[cm]?ts"/,
  /^ReferenceError: (WebSocket|navigator|Iterator|URLPattern) is not defined/,
];

/** In `a || b`, the exit code is that of `b`. So an interpreter's words count whatever the code is. */
export function crashIn(run: Observation): Crash | undefined {
  const asIf = (exitCode: number, stderr: string) => whyNeverRan({ ...run, exitCode, stderr });
  const thrown = lastThrown(run.stderr);
  if (thrown) return { ...thrown, cause: asIf(1, thrown.line)?.cause ?? 'thrown' };
  const neverRan = asIf(2, run.stderr) ?? whyNeverRan(run);
  return neverRan && { ...neverRan, text: neverRan.line };
}

/** Whether it would happen on any machine, with any input. */
export const isBug = (crash: Crash, testbed: Testbed): boolean =>
  crash.cause === 'syntax' || BUG.test(crash.line) || lacksOwnModule(crash, testbed);

/** A file of the user's may be there on their machine. So may the interpreter of a script that `sh` calls not found. */
export function mayBeThere({ cause, line }: Crash, { session }: Testbed): boolean {
  const isOfUser = line.includes('~/') && !line.includes(PROJECT_NAME) && !line.includes('.claude/plugins');
  const lacksInterpreter = session.installed.files.some((file) => line.endsWith(`${ROOT_NAME}/${file}: not found`));
  return cause === 'missing-file' && (isOfUser || lacksInterpreter || line.includes('.claude/hooks'));
}

/** Whether a user could install a program of this name. Hooks and servers do not get the plugin's `bin`. */
export const isProgramName = (name: string, { session }: Testbed): boolean =>
  !BASH_WORD.test(name) && !/\s/.test(name) && !session.installed.files.includes(`bin/${name}`);

/** What would have to be installed for it to start. Undefined when the fault is the plugin's own. */
export function lackOf(run: Observation, crash: Crash | undefined, testbed: Testbed): Skip | undefined {
  const said = crash?.line ?? run.stderr;
  const lacking = (kind: Skip['kind'], what: string) => ({ kind, reason: `it needs ${what}: ${inBrief(said)}` });
  if (NEWER_NODE.some((sign) => sign.test(said))) return lacking('program', 'a newer Node than this one');
  if (!crash || crash.cause === 'thrown' || isBug(crash, testbed)) return undefined;
  const getsPackages = testbed.session.installed.lacksPackages || runsInstaller(testbed.plugin);
  const isFetched = /node_modules|venv|site-packages/.test(said) || said.includes(DATA_NAME);
  const isInPython = /^(ModuleNotFound|Import)Error/.test(said);
  if (getsPackages && (isFetched || (crash.cause === 'missing-module' && !isInPython)))
    return lacking('download', 'packages that are not installed');
  const absent = run.missing?.name ?? /(\S+): (command )?(not found|No such file)/.exec(said)?.[1] ?? '';
  const isInBin = /[\\/]\.?s?bin[\\/][\w.-]+$/.test(absent) && !said.includes(`${ROOT_NAME}/bin/`);
  // A name that a shell looked for on the PATH is left to an experiment.
  const isProgram = /[\\/]/.test(absent) ? isInBin && !absent.startsWith('./bin/') : run.missing !== undefined;
  const isLacking = isInPython || (isProgram && isProgramName(absent.replace(/^\$\{\w+\}/, ''), testbed));
  return isLacking ? lacking('program', 'a program or a package') : undefined;
}

/** Whether one of its own commands fetches packages, as a SessionStart hook may. */
const runsInstaller = ({ programs }: Plugin): boolean =>
  [...programs.commands, ...programs.scripts.flatMap(({ file, role }) => (file && role === 'run' ? file : []))].some(
    ({ text }) => INSTALLER.test(text),
  );

/** Whether a Python import that failed names a file of the plugin, perhaps by way of the checkout's folder. */
function lacksOwnModule({ line, text }: Crash, { plugin, session }: Testbed): boolean {
  if (line.startsWith('ImportError')) return line.includes('relative import') || line.includes(ROOT_NAME);
  const missed = /^ModuleNotFoundError: No module named '([\w.]+)'/.exec(line)?.[1];
  if (missed === undefined) return false;
  const code = [text, ...plugin.programs.scripts.map(({ file }) => file?.text ?? '')].join('\n');
  const module = new RegExp(String.raw`^[ \t]*(?:from|import) (${missed}\b[\w.]*)`, 'm').exec(code)?.[1] ?? missed;
  const ends = ['.py', '/__init__.py'].map((end) => `/${module.replaceAll('.', '/')}${end}`);
  const folders = ['', `/${plugin.name}`, `/${basename(plugin.folder)}`];
  return session.installed.files.some(
    // mcp/server.py may well import the package mcp.server.
    (file) =>
      !text.includes(`/${file}"`) && folders.some((folder) => ends.some((end) => `${folder}/${file}`.endsWith(end))),
  );
}
