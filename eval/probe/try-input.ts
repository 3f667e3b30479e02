import type { Environment } from '../core/environment.ts';
import { holdsCall, type Effect } from '../core/host/hook-effect.ts';
import { matchedFieldOf } from '../core/host/matchers.ts';
import { parseObject, type JsonObject } from '../core/objects.ts';
import type { Answer, Failure, Skip } from '../lint/rules/probe/evidence.ts';
import { runsInBackground } from '../loader/hooks.ts';
import type { Hook } from '../loader/model.ts';
import { fireEvent, type HookResult } from '../runtime/fire-event.ts';
import { buildInput } from '../runtime/hook-input.ts';
import { timeoutOf, type HookRun } from '../runtime/run-hook.ts';
import { crashIn } from './crash.ts';
import { diagnose, whyPartial, type Again, type Diagnosis } from './diagnose.ts';
import { inBrief, type Testbed } from './testbed.ts';

/** An input for a hook, as `buildInput` takes it. */
export interface Sample {
  readonly fields: JsonObject;
  /** By default, what the matcher sees. */
  readonly label?: string;
  readonly env?: Environment;
}

/** One hook, fired once. */
export interface Fired extends HookResult {
  readonly answer: Answer;
  readonly again: Again;
}

/** A hook that takes this long gets no more input than it must, to keep the probe short. */
export const LONG_MS = 5000;

/** A busy machine can make a sound hook miss its time-out. It does not make it miss this. */
const graceOf = (hook: Hook): number => Math.min(Math.max(3 * timeoutOf(hook), 5), 30);

const SKIP_KINDS: Readonly<Record<string, Skip['kind']>> = { http: 'remote', prompt: 'model', agent: 'model' };

/** How Python and Node word a failed import, which a hook that catches one passes on. */
const FAILED_IMPORT = [
  ['ModuleNotFoundError', /No module named '[\w.]+'/],
  ['ImportError', /cannot import name '\w+' from '[\w.]+' \(.*?\)|attempted relative import/],
  ['Error', /Cannot find (module|package) '[^']+'/],
] as const;

/** Undefined when the input does not reach the hook. */
export async function fire(hook: Hook, sample: Sample, testbed: Testbed): Promise<Fired | Skip | undefined> {
  const { session, signal, seconds, inTurn } = testbed;
  const { fields } = sample;
  const input = buildInput(hook.event, fields, session);
  const limits = { signal, mostSeconds: seconds, leastSeconds: graceOf(hook) };
  const fireWith = (env?: Environment) =>
    inTurn(() => fireEvent([hook], session, input, { ...limits, env: { ...sample.env, ...env } }));
  const { results, untested } = await fireWith();
  const [result] = results;
  if (!result) {
    const kind = SKIP_KINDS[hook.handler.get('type').string ?? ''] ?? 'other';
    return untested[0] && { kind, reason: untested[0].reason };
  }
  const { run, effect } = result;
  const subject = fields[matchedFieldOf(hook.event) ?? ''];
  const label = sample.label ?? (subject === undefined ? undefined : String(subject));
  // To print the input back is an idle habit, and asks for nothing.
  const isEcho = parseObject(run.exact().stdout).session_id === input.session_id;
  const remarks = effect.remarks
    .filter(({ kind }) => !isEcho || kind !== 'ignored-key')
    .map((each) => ({ ...each, message: inBrief(session.show(each.message)) }));
  const occasion = label === undefined ? hook.event : `${hook.event} for ${label}`;
  return {
    ...result,
    answer: { occasion, label, subject, fields, effect: { ...effect, remarks } },
    again: async (env) => (await fireWith(env)).results[0]?.run ?? run,
  };
}

export const hasFired = (outcome: Fired | Skip | undefined): outcome is Fired =>
  outcome !== undefined && 'run' in outcome;

export const holds = ({ decision }: Effect): boolean => holdsCall(decision);

/** It gave no answer that Claude Code takes for one. Exit code 2 is also how `sh` gives up on a file. */
export const hasFailed = ({ run, effect, neverRan }: HookResult): boolean =>
  neverRan !== undefined ||
  (run.exitCode === 2 && run.refused !== undefined) ||
  effect.remarks.some(({ kind }) => kind === 'exit-code' || (kind === 'cannot-block' && run.exitCode === 2));

/** Undefined for a hook that ran to its end in time, and answered. */
export async function troubleIn(fired: Fired, testbed: Testbed): Promise<Diagnosis | undefined> {
  const { skip, failure } = (await diagnosisOf(fired, testbed)) ?? {};
  if (!skip && !failure) return undefined;
  return { skip, failure: failure && { ...failure, what: `${failure.what} (on ${fired.answer.occasion})` } };
}

async function diagnosisOf(fired: Fired, testbed: Testbed): Promise<Diagnosis | undefined> {
  const { hook, run, again } = fired;
  const { ending, cause, waited, milliseconds } = run;
  const isAwaited = !runsInBackground(hook);
  const timeout = timeoutOf(hook);
  const fail = (kind: Failure['kind'], what: string, isCertain = false): Diagnosis => {
    const skip = whyPartial(run, testbed);
    return skip ? { skip } : { failure: { kind, what, isCertain } };
  };
  if (waited !== undefined) {
    if (!isAwaited) return { skip: { kind: 'other', reason: `it runs in the background, and ${cause}` } };
    const isCertain = ending === 'timeout' && testbed.seconds >= graceOf(hook);
    return fail('hang', `was still running after ${waited} s; its time-out is ${timeout} s`, isCertain);
  }
  if (ending === 'cut-off') return fail('error', `was stopped, as ${cause}`);
  // Claude Code takes JSON whatever the exit code, but what was to follow it is lost.
  const diesLate = run.exitCode === 1 && !holds(fired.effect) && crashIn(run) !== undefined;
  if (hasFailed(fired) || diesLate) return diagnose(run, testbed, again);
  if (isAwaited && milliseconds > timeout * 1000)
    return fail('late', `took ${(milliseconds / 1000).toFixed(1)} s; its time-out is ${timeout} s`);
  return swallowedIn(fired, testbed);
}

/** For a hook that exits as if all were well, and yet has nothing to say but an error. */
async function swallowedIn({ run, effect, again }: Fired, testbed: Testbed): Promise<Diagnosis | undefined> {
  const isAtWork = effect.updatedInput !== undefined || holds(effect) || effect.toModel.join('').length > 500;
  if (run.exitCode !== 0 || isAtWork || !crashIn(withCaughtImport(run))) return undefined;
  const { skip, failure } = await diagnose(withCaughtImport(run), testbed, (env) => again(env).then(withCaughtImport));
  return { skip, failure: failure && { ...failure, kind: 'swallowed' } };
}

/** The run as it would be had the hook not caught the failed import that it speaks of. */
function withCaughtImport<Run extends Pick<HookRun, 'stdout' | 'stderr' | 'exitCode'>>(run: Run): Run {
  const [line] = FAILED_IMPORT.flatMap(([name, words]) => {
    const message = words.exec(run.stdout.slice(0, 1000) + run.stderr)?.[0];
    return message === undefined ? [] : `${name}: ${message}`;
  });
  return line === undefined ? run : { ...run, exitCode: 1, stderr: `${run.stderr}\n${line}` };
}
