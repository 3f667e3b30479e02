// Tells a fault of the plugin from something that the probe withholds or this machine lacks. Only what was observed
// excuses a failure, and an excuse covers no more than it explains.
import type { Environment } from '../core/environment.ts';
import type { Failure, Skip } from '../lint/rules/probe/evidence.ts';
import { whatWasWithheld, type Observation } from '../runtime/observation.ts';
import { lastLinesOf } from '../runtime/thrown.ts';
import type { Data } from '../source/data.ts';
import { crashIn, isBug, isProgramName, lackOf, mayBeThere, type Crash } from './crash.ts';
import { suppliesFor } from './supplies.ts';
import { inBrief, type Testbed } from './testbed.ts';

/** A run may have both: it went without something, and it has a fault of its own. */
export type Diagnosis = { readonly skip?: Skip; readonly failure?: Failure };

/** Runs the same code once more, in the same session, with these variables added. */
export type Again = (env: Environment) => Promise<Observation>;

const commandOf = (names: string) => new RegExp(String.raw`(?:^|[\s;&|(/\\"'])(${names})(?:\.cmd|\.exe)?(?![\w./-])`);
const FROM_REGISTRY = commandOf('npx|bunx|pnpx|uvx|pipx run|uv tool run|pnpm dlx|npm exec|bun x');
const FROM_ELSEWHERE = commandOf(String.raw`yarn dlx|(?:docker|podman) (?:run|pull|compose)|go run \S+@|deno run`);
const NOT_FOUND = /: ([^\s/:]+): (?:command )?not found$|^\S*env: ['‘]?([\w.-]+)['’]?: No such file/m;
/** How a refused connection shows in an error: as the system or the proxy words it, or at one remove. */
const NO_CONNECTION = [
  /\b(ENOTFOUND|EAI_AGAIN|ECONN[A-Z]+|ENETUNREACH|403|fetch failed|dial tcp)\b|\[Errno (-\d|8|51|61|101|111)\]/,
  /Connection refused|name resolution|Network is unreachable/,
  // A child process failed, or a body was empty.
  /Command failed|CalledProcessError|Unexpected end of JSON input|Expecting value: line 1 column 1/,
];

/** Why a command is not even started. */
export function whyNotStarted(data: Data, { session }: Testbed): Skip | undefined {
  const words = [data.get('command'), ...data.get('args').items()].map(({ string = '' }) => string);
  const [elsewhere, registry] = [FROM_ELSEWHERE, FROM_REGISTRY].map((pattern) => pattern.exec(words.join(' '))?.[1]);
  if (elsewhere) return { kind: 'download', reason: `${elsewhere} may download what it runs` };
  if (!registry || session.installed.isOnline) return undefined;
  return { kind: 'download', reason: `${registry} may download what it runs; add --online` };
}

/** The program that a shell looked for in vain. */
export function programMissedIn({ stderr }: Observation): string | undefined {
  const [, inShell, name = inShell] = NOT_FOUND.exec(lastLinesOf(stderr).join('\n')) ?? [];
  return name;
}

/** For a run that tried the network, or went on without a program. It has then not shown all that it does. */
export function whyPartial(run: Observation, testbed: Testbed): Skip | undefined {
  if (run.network.length > 0 || run.refused) return whatWasWithheld(run);
  const name = programMissedIn(run);
  if (name === undefined || !isProgramName(name, testbed)) return undefined;
  return { kind: 'program', reason: `${inBrief(name)} is not installed here` };
}

/** Judges a run that did not end well. */
export async function diagnose(run: Observation, testbed: Testbed, again: Again): Promise<Diagnosis> {
  if (run.missing?.kind === 'option') return { skip: { kind: 'secret', reason: run.cause ?? '' } };
  const crash = crashIn(run);
  const withheld = whatWasWithheld(run);
  const lack = lackOf(run, crash, testbed);
  const failure = failureOf(run, crash, testbed);
  if (lack) return { skip: withheld ?? lack };
  if (crash && isBug(crash, testbed)) return { skip: withheld, failure };
  if (withheld && (crash?.cause !== 'thrown' || showsRefusal(crash, run))) return { skip: withheld };
  const excused = await experiment(run, testbed, again);
  if (excused) return excused;
  const skip = withheld ?? whyPartial(run, testbed);
  return {
    skip,
    failure: skip ? { ...failure, isCertain: false, doubt: `it may be because ${skip.reason}` } : failure,
  };
}

/** Runs it with each thing that it may lack. When it then ends in another way, only a sure bug is held against it. */
async function experiment(run: Observation, testbed: Testbed, again: Again): Promise<Diagnosis | undefined> {
  const supplies = suppliesFor(run, crashIn(run), saidBy(run), testbed);
  for (const { provide, excuse } of supplies) {
    const supplied = await again(provide());
    if (endOf(supplied) === endOf(run)) continue;
    // The first run may have mended it, or chance. Without the supply, it must fail as it did.
    if (endOf(await again({})) !== endOf(run)) return undefined;
    const crash = crashIn(supplied);
    const isOwnFault = crash && isBug(crash, testbed) && !lackOf(supplied, crash, testbed);
    return { skip: excuse(supplied), failure: isOwnFault ? failureOf(supplied, crash, testbed) : undefined };
  }
  return undefined;
}

/** Equal for runs that fail alike. Numbers are left out, since times and process ids differ. */
function endOf(run: Observation): string {
  const said = lastLinesOf(run.stdout + run.stderr).findLast((line) => !NOT_FOUND.test(line));
  return (crashIn(run)?.line ?? said ?? '').replace(/\d+/g, '0') + (crashIn(run) ? '' : ` ${run.exitCode}`);
}

const showsRefusal = ({ text }: Crash, { network, refused }: Observation): boolean =>
  NO_CONNECTION.some((sign) => sign.test(text)) || [...network, refused].some((sign) => sign && text.includes(sign));

/** The line of its output to quote. */
export function saidBy(run: Observation): string {
  const lines = lastLinesOf(run.stderr.trim() || run.stdout);
  return crashIn(run)?.line ?? lines.find((line) => /error|fatal|fail|too long/i.test(line)) ?? lines.at(-1) ?? '';
}

function failureOf(run: Observation, crash: Crash | undefined, testbed: Testbed): Failure {
  const said = inBrief(saidBy(run));
  if (!crash) {
    const verb = run.exitCode === null ? 'is ended by a signal' : `exits with code ${run.exitCode}`;
    return { kind: 'error', isCertain: false, what: said ? `${verb}: ${said}` : verb };
  }
  const isThrown = crash.cause === 'thrown';
  return {
    kind: 'crash',
    cause: crash.cause,
    isCertain: isThrown ? isBug(crash, testbed) : !mayBeThere(crash, testbed),
    what: `${isThrown ? 'crashes' : 'cannot start'}: ${said}`,
  };
}
