import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { eventNamed } from '../core/host/events.ts';
import type { JsonObject } from '../core/objects.ts';
import type { Answer, HookTrial, Skip } from '../lint/rules/probe/evidence.ts';
import { runsInBackground } from '../loader/hooks.ts';
import type { Hook } from '../loader/model.ts';
import { HARMLESS_CALLS } from '../runtime/guard-calls.ts';
import type { HookRun } from '../runtime/run-hook.ts';
import { sampleEvents } from '../runtime/sample-events.ts';
import type { Session } from '../runtime/session.ts';
import { diagnose, whyNotStarted, whyPartial, type Diagnosis } from './diagnose.ts';
import { inBrief, type Testbed } from './testbed.ts';
import { fire, hasFired, LONG_MS, troubleIn, type Fired } from './try-input.ts';

/** A Stop hook may count its own blocks, and give up after a few. */
const MOST_REPEATS = 4;
const SLOW_MS = 2000;
const HARMLESS_PROMPTS = ['What does this project do?', 'Thanks.'];

/** Fires one hook with each sample of its event, until it fails. `tools` are those of the plugin's servers. */
export async function tryHook(hook: Hook, tools: readonly string[], testbed: Testbed): Promise<HookTrial> {
  const answers: Answer[] = [];
  const runs: HookRun[] = [];
  const end = (outcome: Partial<HookTrial>): HookTrial => {
    const milliseconds = Math.max(0, ...runs.map((run) => run.milliseconds));
    return { hook, data: hook.handler, answers, runs, milliseconds, ...outcome };
  };
  const notStarted = whyNotStarted(hook.handler, testbed);
  if (notStarted) return end({ skip: notStarted });

  let skip: Skip | undefined;
  let repeats = 0;
  const samples: JsonObject[] = sampleEvents(hook, tools);
  for (let fields = samples.shift(); fields; fields = samples.shift()) {
    const fired = await fire(hook, { fields }, testbed);
    if (!fired) continue;
    if (!hasFired(fired)) return end({ skip: fired });
    const { run, effect } = fired;
    runs.push(run);
    const trouble = (await troubleIn(fired, testbed)) ?? (await blockOfAll(fired, testbed));
    skip ??= trouble ? trouble.skip : whyPartial(run, testbed);
    // What it lacks for one input, it may not need for the next.
    if (trouble && !trouble.failure && run.ending === 'exit' && run.milliseconds < LONG_MS) continue;
    if (trouble) return end({ skip, failure: trouble.failure });
    answers.push(fired.answer);
    const failure = skip ? undefined : await slownessOf(fired);
    if (failure) return end({ failure });
    if (runsInBackground(hook) && run.milliseconds > LONG_MS) break;
    if (!eventNamed(hook.event).isStop || effect.decision !== 'deny' || effect.stops) continue;
    if (++repeats > MOST_REPEATS) return end({ skip, repeats: true });
    samples.splice(0, Infinity, { ...fields, stop_hook_active: true });
  }
  return end({ skip: runs.length > 0 ? skip : { kind: 'other', reason: 'no event that we can raise reaches it' } });
}

/** For a hook that blocks every other harmless prompt too, or every harmless call of the same tool. */
async function blockOfAll(fired: Fired, testbed: Testbed): Promise<Diagnosis | undefined> {
  const { hook, run, effect, answer, again } = fired;
  const { isGuard, everyConversation } = eventNamed(hook.event);
  const isPrompt = everyConversation === 'eachPrompt';
  const blocks = (each: Fired['effect']) => each.decision === 'deny' || each.stops;
  const calls = HARMLESS_CALLS.flatMap(({ call }) => (isGuard && call.tool_name === answer.subject ? call : []));
  const others = isPrompt ? HARMLESS_PROMPTS.map((prompt) => ({ prompt })) : calls;
  if (!blocks(effect) || others.length === 0) return undefined;
  for (const fields of others) {
    const other = await fire(hook, { fields }, testbed);
    if (!hasFired(other) || !blocks(other.effect)) return undefined;
  }
  // Many guards forbid work on the main branch, which is where the project is.
  const onBranch = await fire(hook, { fields: answer.fields, env: onOtherBranch(testbed.session) }, testbed);
  if (!hasFired(onBranch) || !blocks(onBranch.effect)) return undefined;
  const { skip, failure } = await diagnose(run, testbed, again);
  const reason = inBrief(testbed.session.show([...effect.toModel, ...effect.toUser].join(' ')));
  const what = `blocks every harmless ${isPrompt ? 'prompt' : `${String(answer.subject)} call`}${reason && `: ${reason}`}`;
  // A skill's hook is at work only while the skill is.
  const isCertain = isPrompt && !hook.document && !failure?.doubt;
  return { skip, failure: failure && { kind: 'block', what, isCertain, doubt: failure.doubt } };
}

function onOtherBranch(session: Session): Environment {
  const folder = join(session.home, '.cache', 'branch');
  session.write(join(folder, 'HEAD'), 'ref: refs/heads/feature/notes\n');
  session.write(join(folder, 'commondir'), join(session.project, '.git'));
  return { GIT_DIR: folder, GIT_WORK_TREE: session.project };
}

/** A first run may fill a cache, so only a second slow one counts. */
async function slownessOf({ hook, run, answer, again }: Fired): Promise<HookTrial['failure']> {
  const { matches, everyConversation } = eventNamed(hook.event);
  const isFrequent = matches === 'tool' || everyConversation !== undefined;
  if (!isFrequent || runsInBackground(hook) || run.milliseconds < SLOW_MS) return undefined;
  const { milliseconds } = await again({});
  const what = `makes the session wait ${(milliseconds / 1000).toFixed(1)} s, on its second run too (on ${answer.occasion})`;
  return milliseconds < SLOW_MS ? undefined : { kind: 'slow', what, isCertain: true };
}
