import { eventNamed } from '../core/host/events.ts';
import { effectOf, type Effect, type HookInput } from '../core/host/hook-effect.ts';
import type { Decision } from '../core/host/hook-output.ts';
import { matchedFieldOf, matcherFires } from '../core/host/matchers.ts';
import { lookUp, recordIn } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import type { Hook } from '../loader/model.ts';
import { conditionHolds } from '../source/hook-condition.ts';
import { whyDropped } from './dropped-hooks.ts';
import { writeEventFiles } from './event-files.ts';
import { whyNeverRan, type NeverRan } from './never-ran.ts';
import { whatWasWithheld } from './observation.ts';
import { runHook, type HookRun, type HookOptions } from './run-hook.ts';
import type { Session } from './session.ts';

export interface HookResult {
  readonly hook: Hook;
  readonly run: HookRun;
  /** It comes of the exact streams, so its texts need `session.show`. */
  readonly effect: Effect;
  readonly neverRan?: NeverRan;
}

export interface Omission {
  readonly hook: Hook;
  readonly reason: string;
}

/** One event, and what the host would do after all of its hooks. */
export interface Firing extends Pick<Effect, 'decision' | 'toModel' | 'toUser' | 'updatedInput' | 'stops'> {
  readonly input: HookInput;
  readonly results: readonly HookResult[];
  /** Hooks of the event that the host would not run either. */
  readonly unmatched: readonly Omission[];
  /** Hooks that the host would run, and whose answer we lack. With any, the outcome is not certain. */
  readonly untested: readonly Omission[];
}

const NEEDS: Readonly<Record<string, string>> = {
  http: 'an http hook is never contacted',
  mcp_tool: 'an mcp_tool hook needs its server',
  prompt: 'a prompt hook needs a model',
  agent: 'an agent hook needs a model',
};

const STRONGEST_FIRST: readonly Decision[] = ['deny', 'ask', 'allow'];

/** Runs those of `hooks` that the input reaches, all at once as the host does. */
export async function fireEvent(
  hooks: readonly Hook[],
  session: Session,
  input: HookInput,
  options: HookOptions,
): Promise<Firing> {
  const unmatched: Omission[] = [];
  const untested: Omission[] = [];
  const chosen = new Map<string, Hook>();
  for (const hook of hooks.filter(({ event }) => event === input.hook_event_name)) {
    const whyNot = whyUnmatched(hook, input) ?? whyDropped(hook, session.installed.plugin);
    const whyUnsure = whyUntested(hook, input);
    if (whyNot) unmatched.push({ hook, reason: whyNot });
    else if (whyUnsure) untested.push({ hook, reason: whyUnsure });
    // The host runs a command once, however many groups name it.
    else chosen.set(JSON.stringify(['command', 'args', 'shell', 'if'].map((key) => hook.handler.get(key).value)), hook);
  }
  if (chosen.size > 0) writeEventFiles(session, input);
  const results = await Promise.all(
    [...chosen.values()].map(async (hook): Promise<HookResult> => {
      const run = await runHook(hook, session, input, options);
      // Claude Code reads nothing of a hook that it had to end.
      const streams = run.ending === 'exit' ? run.exact() : { stdout: '', stderr: '' };
      return {
        hook,
        run,
        effect: effectOf(recordIn(hook.handler.value), { ...run, ...streams }, input),
        neverRan: whyNeverRan(run),
      };
    }),
  );
  for (const result of results) {
    const reason = whyNoAnswer(result);
    if (reason !== undefined) untested.push({ hook: result.hook, reason });
  }
  return { input, results, unmatched, untested, ...combine(input.hook_event_name, results) };
}

/** A hook that failed may not have, but for the sandbox. Exit code 2 is also how `sh` gives up on a file. */
function whyNoAnswer({ run, effect, neverRan }: HookResult): string | undefined {
  if (run.ending === 'cut-off') return run.cause;
  const hasFailed = effect.isError || neverRan !== undefined || (run.exitCode === 2 && run.refused !== undefined);
  return hasFailed ? whatWasWithheld(run)?.reason : undefined;
}

export function whyUnmatched({ event, group, handler }: Hook, input: HookInput): string | undefined {
  const [matcher = '', condition, type = ''] = [group.get('matcher'), handler.get('if'), handler.get('type')].map(
    ({ string }) => string,
  );
  if (matcherFires(event, matcher, input) === false) {
    return `its matcher ${quote(matcher)} does not match ${quote(input[matchedFieldOf(event) ?? ''])}`;
  }
  if (eventNamed(event).refuses?.includes(type)) return `Claude Code runs no ${type} hook on ${event}`;
  if (!condition) return undefined;
  if (input.tool_name === undefined) return `it has an "if", which never holds on ${event}`;
  return conditionHolds(condition, input) === false ? `its "if" ${quote(condition)} does not hold` : undefined;
}

function whyUntested({ event, group, handler }: Hook, input: HookInput): string | undefined {
  const matcher = group.get('matcher').string ?? '';
  if (matcherFires(event, matcher, input) === undefined) return `its matcher ${quote(matcher)} is too slow to test`;
  const condition = handler.get('if').string;
  if (condition && conditionHolds(condition, input) === undefined) return `we cannot test its "if" ${quote(condition)}`;
  return lookUp(NEEDS, handler.get('type').string ?? '');
}

function combine(event: string, results: readonly HookResult[]) {
  // Of two rewrites, the host keeps the one that ends last.
  const byEnd = results.toSorted((a, b) => a.run.milliseconds - b.run.milliseconds);
  const effects = results.map(({ effect }) => effect);
  const stops = effects.some((effect) => effect.stops);
  const said = STRONGEST_FIRST.find((each) => effects.some((effect) => effect.decision === each)) ?? 'none';
  const { holdsModel, isStop, isAtStart } = eventNamed(event);
  // To end the conversation blocks a prompt, and overrules a block of Stop.
  const decision = stops && holdsModel ? 'deny' : stops && isStop ? 'none' : said;
  const isModelCalled = !(holdsModel && decision === 'deny') && !(stops && !isAtStart);
  return {
    decision,
    toModel: isModelCalled ? effects.flatMap(({ toModel }) => toModel) : [],
    toUser: effects.flatMap(({ toUser }) => toUser),
    updatedInput:
      decision === 'deny' ? undefined : byEnd.findLast(({ effect }) => effect.updatedInput)?.effect.updatedInput,
    stops,
  };
}
