import { HOOK_EVENTS, isStopEvent } from '../core/host/events.ts';
import type { Decision } from '../core/host/hook-output.ts';
import { matchedFieldOf, matcherFires } from '../core/host/matchers.ts';
import { lookUp } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import type { Hook } from '../loader/model.ts';
import { conditionHolds } from '../source/hook-condition.ts';
import { whyDropped } from './dropped-hooks.ts';
import { effectOf, type Effect } from './hook-effect.ts';
import type { HookInput } from './hook-input.ts';
import { whyNeverRan, type NeverRan } from './never-ran.ts';
import { runHook, type HookRun, type RunOptions } from './run-hook.ts';
import { setScene } from './scene.ts';
import type { Session } from './session.ts';

export interface HookResult {
  readonly hook: Hook;
  readonly run: HookRun;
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
  options: RunOptions,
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
  if (chosen.size > 0) setScene(session, input);
  const results = await Promise.all(
    [...chosen.values()].map(async (hook): Promise<HookResult> => {
      const run = await runHook(hook, session, input, options);
      return { hook, run, effect: effectOf(hook, run, input), neverRan: whyNeverRan(run, session.installed.root) };
    }),
  );
  for (const { hook, run } of results) if (run.ending === 'cut-off') untested.push({ hook, reason: run.cause ?? '' });
  return { input, results, unmatched, untested, ...combine(input.hook_event_name, results) };
}

function whyUnmatched({ event, group, handler }: Hook, input: HookInput): string | undefined {
  const [matcher = '', condition, type = ''] = [group.get('matcher'), handler.get('if'), handler.get('type')].map(
    ({ string }) => string,
  );
  if (!matcherFires(event, matcher, input)) {
    return `its matcher ${quote(matcher)} does not match ${quote(input[matchedFieldOf(event) ?? ''])}`;
  }
  if (HOOK_EVENTS[event]?.refuses?.includes(type)) return `Claude Code runs no ${type} hook on ${event}`;
  if (!condition) return undefined;
  if (input.tool_name === undefined) return `it has an "if", which never holds on ${event}`;
  return conditionHolds(condition, input) === false ? `its "if" ${quote(condition)} does not hold` : undefined;
}

function whyUntested({ handler }: Hook, input: HookInput): string | undefined {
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
  const holdsBack = /^(UserPrompt|PostToolBatch)/.test(event);
  // To end the conversation blocks a prompt, and overrules a block of Stop.
  const decision = stops && holdsBack ? 'deny' : stops && isStopEvent(event) ? 'none' : said;
  const isModelCalled = !(holdsBack && decision === 'deny') && !(stops && event !== 'SessionStart');
  return {
    decision,
    toModel: isModelCalled ? effects.flatMap(({ toModel }) => toModel) : [],
    toUser: effects.flatMap(({ toUser }) => toUser),
    updatedInput:
      decision === 'deny' ? undefined : byEnd.findLast(({ effect }) => effect.updatedInput)?.effect.updatedInput,
    stops,
  };
}
