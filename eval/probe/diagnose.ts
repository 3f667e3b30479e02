// Tells a fault of the plugin from something that the probe withholds or this machine lacks.
import { basename } from 'node:path';
import type { Failure, Skip } from '../lint/rules/probe/evidence.ts';
import type { Plugin } from '../loader/model.ts';
import { whyNeverRan, type NeverRan } from '../runtime/never-ran.ts';
import { DATA_NAME, PROJECT_NAME, ROOT_NAME, whatWasWithheld, type Observation } from '../runtime/observation.ts';
import type { Data } from '../source/data.ts';
import { inBrief, type Testbed } from './testbed.ts';

export type Diagnosis = { readonly skip?: Skip; readonly failure?: Failure };

const DOWNLOADER =
  /(?:^|[\s;&|(/\\"'])(npx|bunx|pnpx|uvx|pipx run|uv tool run|(?:pnpm|yarn) dlx|npm exec|bun x|(?:docker|podman) (?:run|pull|compose)|go run \S+@|deno run)(?:\.cmd|\.exe)?(?![\w./-])/;
const INSTALLER = /\b(npm|pnpm|yarn|bun|pip3?|uv)["', []+(install|ci|sync|add|pip)\b/;

const OFFLINE =
  /ENOTCACHED|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|fetch failed|network (access|connectivity|was disabled)|could not resolve|name resolution|connection refused|no matching distribution/i;
const NEEDS_SECRET =
  /(api[ _-]?key|token\b|secret|credential|password|environment variable|env var|\b[A-Z]{2,}(_[A-Z]+)*_(KEY|TOKEN|URL)\b).{0,80}(not set|unset|missing|required|not found|not configured|must be|empty)|(missing|no|set|requires?|provide|KeyError:)\s.{0,60}(api[ _-]?key|_(key|token|secret|password)\b|\btoken\b|credential|environment variable)|not (logged|signed) in|not authenticated/i;
const NEEDS_PROGRAM =
  /\b(not installed|is required but|not found (in|on) (the |your |\$)?PATH|please install|install (it|with|from|via)|requires? (python|node|bun)\b)|spawn(Sync)? [\w.-]+ ENOENT|No such file or directory: '[\w-]+'$/i;
const NOT_FOUND = /: ([^\s/:]+): (?:command )?not found$|^\S*env: ['‘]?([\w.-]+)['’]?: No such file/m;
/** Words of bash, which `sh` takes for the names of programs. */
const BASH_WORD = /^(\[\[|source|declare|function|shopt|let|pushd|popd|mapfile|readarray|.*[=(){}$].*)$/;

const THROWN = /^(Traceback \(most recent call last\)|\s+at .*:\d+:\d+\)?$|panic: |thread '.*' panicked)/m;
/** No input and no machine explains these. */
const BUG = /^(NameError|UnboundLocalError|ReferenceError)\b/;

/** Why a command is not even started. */
export function whyNotStarted(data: Data): Skip | undefined {
  const words = [data.get('command'), ...data.get('args').items()].map(({ string = '' }) => string);
  const program = DOWNLOADER.exec(words.join(' '))?.[1];
  return program === undefined ? undefined : { kind: 'download', reason: `${program} may download what it runs` };
}

/** For a run that tried the network, or went on without a program. It has then not shown all that it does. */
export function whyPartial(run: Observation, { session }: Testbed): Skip | undefined {
  const { stderr, network, refused } = run;
  if (network.length > 0 || refused) return whatWasWithheld(run);
  const [, inShell, name = inShell] = NOT_FOUND.exec(linesOf(stderr).join('\n')) ?? [];
  if (name === undefined || BASH_WORD.test(name) || session.installed.files.includes(`bin/${name}`)) return undefined;
  return { kind: 'program', reason: `${inBrief(name)} is not installed here` };
}

/** Reads a run that did not end well. */
export function diagnose(run: Observation, testbed: Testbed): Diagnosis {
  const withheld = whatWasWithheld(run);
  if (withheld) return { skip: withheld };
  const { missing } = run;
  const lines = linesOf(run.stderr.trim() || run.stdout);
  const neverRan = whyNeverRan(run);
  const said = neverRan?.line ?? tellingLine(lines);
  const skip = (kind: Skip['kind'], lack: string, line = said): Diagnosis => ({
    skip: { kind, reason: `${lack}: ${inBrief(line)}` },
  });
  const fail = (kind: Failure['kind'], verb: string, isCertain: boolean): Diagnosis => ({
    failure: { kind, isCertain, what: said ? `${verb}: ${inBrief(said)}` : verb },
  });
  if (missing?.kind === 'option') return { skip: { kind: 'secret', reason: said } };
  if (neverRan) {
    const lack = lackOf(neverRan, missing?.name, lines, testbed);
    if (lack)
      return skip(
        lack,
        lack === 'download' ? 'it needs packages that are not installed' : 'it needs a program or a package',
      );
    return fail('crash', 'cannot start', neverRan.cause !== 'missing-file' || !mayBeThere(said, testbed));
  }
  const isThrown = THROWN.test(lines.join('\n'));
  // A stack trace quotes source code, so only its message tells.
  const telling = isThrown ? [said] : lines;
  const offline = lines.find((line) => OFFLINE.test(line));
  const secret = telling.find((line) => NEEDS_SECRET.test(line));
  const program = telling.find((line) => NEEDS_PROGRAM.test(line));
  if (offline) return skip('remote', 'it needs the network or a running service', offline);
  if (secret) return skip('secret', 'it needs a secret or a setting', secret);
  if (program) return skip('program', 'it needs a program or a package', program);
  if (isThrown) return fail('crash', 'crashes', BUG.test(said));
  return fail('error', run.exitCode === null ? 'is ended by a signal' : `exits with code ${run.exitCode}`, false);
}

const linesOf = (output: string): string[] =>
  output
    .slice(-100_000)
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .slice(-60)
    .map((line) => line.slice(0, 500));

const tellingLine = (lines: readonly string[]): string =>
  lines.findLast((line) => /^[\w.]*(Error|Exception)\b[^:]{0,40}:/.test(line)) ??
  lines.find((line) => /error|fatal|fail/i.test(line)) ??
  lines.at(-1) ??
  '';

/**
 * What would have to be installed for it to start. Undefined when the fault is the plugin's own. `program` is the one
 * that we could not find, where no shell looked for it.
 */
function lackOf(
  { cause, line }: NeverRan,
  program: string | undefined,
  lines: readonly string[],
  testbed: Testbed,
): Skip['kind'] | undefined {
  const { files, lacksPackages } = testbed.session.installed;
  const getsPackages = lacksPackages || runsInstaller(testbed.plugin);
  const isFetched = /node_modules|venv|site-packages/.test(line) || line.includes(DATA_NAME);
  if (getsPackages && isFetched) return 'download';
  if (cause === 'missing-module') {
    if (line.startsWith('ModuleNotFoundError')) return isOwnModule(lines, testbed) ? undefined : 'program';
    if (line.startsWith('ImportError'))
      return /relative import/.test(line) || line.includes(ROOT_NAME) ? undefined : 'program';
    return getsPackages ? 'download' : undefined;
  }
  const absent = program ?? /(\S+): (command )?(not found|No such file)/.exec(line)?.[1];
  if (absent === undefined || files.includes(`bin/${absent}`) || BASH_WORD.test(absent)) return undefined;
  const isProgram = !/[\\/]/.test(absent) || /[\\/]\.?s?bin[\\/][\w.-]+$/.test(absent);
  const isBundled = line.includes(`${ROOT_NAME}/bin/`) || /^\.?\/?bin\//.test(absent);
  return isProgram && !isBundled && !/\s/.test(absent) ? 'program' : undefined;
}

/** A file of the user's may be there on their machine. So may the interpreter of a script that `sh` calls not found. */
function mayBeThere(line: string, { session }: Testbed): boolean {
  const isOfUser = line.includes('~/') && !line.includes(PROJECT_NAME) && !line.includes('.claude/plugins');
  const lacksInterpreter = session.installed.files.some((file) => line.endsWith(`${ROOT_NAME}/${file}: not found`));
  return isOfUser || lacksInterpreter || line.includes('.claude/hooks');
}

/** Whether one of its own commands fetches packages, as a SessionStart hook may. */
const runsInstaller = ({ programs }: Plugin): boolean =>
  [...programs.commands, ...programs.scripts.flatMap(({ file, role }) => (file && role === 'run' ? file : []))].some(
    ({ text }) => INSTALLER.test(text),
  );

/** Whether the import that failed names a file of the plugin, perhaps by way of the checkout's folder. */
function isOwnModule(lines: readonly string[], { plugin, session }: Testbed): boolean {
  const module = lines.map((line) => /^\s+(?:from|import) ([\w.]+)/.exec(line)?.[1]).findLast(Boolean) ?? '';
  const path = `/${module.replaceAll('.', '/')}`;
  const folders = ['', `/${plugin.name}`, `/${basename(plugin.folder)}`];
  return session.installed.files.some(
    (file) =>
      folders.some((folder) =>
        [`${path}.py`, `${path}/__init__.py`].some((end) => `${folder}/${file}`.endsWith(end)),
      ) &&
      // mcp/server.py may well import the package mcp.server.
      !lines.some((line) => line.includes(`/${file}"`)),
  );
}
