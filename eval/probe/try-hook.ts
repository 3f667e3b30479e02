import { isStopEvent } from '../core/host/events.ts';
import { matchedFieldOf } from '../core/host/matchers.ts';
import { parseObject, type JsonObject } from '../core/objects.ts';
import type { Failure, HookTrial, Skip } from '../lint/rules/probe/evidence.ts';
import { runsInBackground } from '../loader/hooks.ts';
import type { Hook } from '../loader/model.ts';
import { fireEvent, type HookResult } from '../runtime/fire-event.ts';
import { buildInput } from '../runtime/hook-input.ts';
import { timeoutOf, type HookRun } from '../runtime/run-hook.ts';
import { sampleEvents } from '../runtime/sample-events.ts';
import { diagnose, whyNotStarted, whyPartial, type Diagnosis } from './diagnose.ts';
import { inBrief, type Testbed } from './testbed.ts';

/** A busy machine can make a sound hook miss its time-out. It does not make it miss this. */
const graceOf = (hook: Hook): number => Math.min(Math.max(3 * timeoutOf(hook), 5), 30);

/** A Stop hook may count its own blocks, and give up after a few. */
const MOST_REPEATS = 4;

const SKIP_KINDS: Readonly<Record<string, Skip['kind']>> = { http: 'remote', prompt: 'model', agent: 'model' };

/** Fires one hook with each sample of its event, until it fails. `tools` are those of the plugin's servers. */
export async function tryHook(hook: Hook, tools: readonly string[], testbed: Testbed): Promise<HookTrial> {
  const { event, handler } = hook;
  const answers: HookTrial['answers'][number][] = [];
  const runs: HookRun[] = [];
  const end = (outcome: Partial<HookTrial>): HookTrial => {
    const milliseconds = Math.max(0, ...runs.map((run) => run.milliseconds));
    return { hook, data: handler, answers, runs, milliseconds, ...outcome };
  };
  const notStarted = whyNotStarted(handler);
  if (notStarted) return end({ skip: notStarted });

  const { session } = testbed;
  const options = { signal: testbed.signal, mostSeconds: testbed.seconds, leastSeconds: graceOf(hook) };
  let skip: Skip | undefined = { kind: 'other', reason: 'no event that we can raise reaches it' };
  let repeats = 0;
  const samples: JsonObject[] = sampleEvents(hook, tools);
  for (let fields = samples.shift(); fields; fields = samples.shift()) {
    const input = buildInput(event, fields, session);
    const { results, untested } = await testbed.inTurn(() => fireEvent([hook], session, input, options));
    const [result] = results;
    if (!result && untested[0]) {
      const kind = SKIP_KINDS[handler.get('type').string ?? ''] ?? 'other';
      return end({ skip: { kind, reason: untested[0].reason } });
    }
    if (!result) continue;
    const { run, effect } = result;
    runs.push(run);
    skip = whyPartial(run, testbed) ?? (answers.length > 0 ? skip : undefined);
    const subject = fields[matchedFieldOf(event) ?? ''];
    const occasion = subject === undefined ? event : `${event} for ${String(subject)}`;
    const trouble = troubleIn(result, testbed);
    const failure = trouble?.failure && { ...trouble.failure, what: `${trouble.failure.what} (on ${occasion})` };
    if (trouble) return end((skip ?? trouble.skip) ? { skip: skip ?? trouble.skip } : { failure });
    // To print the input back is an idle habit, and asks for nothing.
    const isEcho = parseObject(run.exact().stdout).session_id === input.session_id;
    const remarks = effect.remarks
      .filter(({ kind }) => !isEcho || kind !== 'ignored-key')
      .map((each) => ({ ...each, message: inBrief(session.show(each.message)) }));
    answers.push({ occasion, subject, effect: { ...effect, remarks } });
    if (!isStopEvent(event) || effect.decision !== 'deny' || effect.stops) continue;
    if (++repeats > MOST_REPEATS) return end({ skip, repeats: true });
    samples.splice(0, Infinity, { ...fields, stop_hook_active: true });
  }
  return end({ skip });
}

/** Undefined for a hook that ran to its end in time, and answered. */
function troubleIn({ hook, run, effect, neverRan }: HookResult, testbed: Testbed): Diagnosis | undefined {
  const { ending, cause, waited, exitCode, milliseconds } = run;
  const isAwaited = !runsInBackground(hook);
  const timeout = timeoutOf(hook);
  const fail = (kind: Failure['kind'], what: string, isCertain = false) => ({ failure: { kind, what, isCertain } });
  if (waited !== undefined) {
    if (!isAwaited) return { skip: { kind: 'other', reason: `it runs in the background, and ${cause}` } };
    const isCertain = ending === 'timeout' && testbed.seconds >= graceOf(hook);
    return fail('hang', `was still running after ${waited} s; its time-out is ${timeout} s`, isCertain);
  }
  if (ending === 'cut-off') return fail('error', `was stopped, as ${cause}`);
  const failed = effect.remarks.some(({ kind }) => kind === 'exit-code' || (kind === 'cannot-block' && exitCode === 2));
  if (neverRan || failed) return diagnose(run, testbed);
  const isLate = isAwaited && milliseconds > timeout * 1000;
  return isLate ? fail('late', `took ${(milliseconds / 1000).toFixed(1)} s; its time-out is ${timeout} s`) : undefined;
}
