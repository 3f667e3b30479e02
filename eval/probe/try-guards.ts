// Offers each guard the stock of dangerous calls. What it holds back, it must hold back however the call is written.
import { eventNamed } from '../core/host/events.ts';
import { quote } from '../core/text.ts';
import type { Answer, GuardTrial, HookTrial } from '../lint/rules/probe/evidence.ts';
import type { Hook } from '../loader/model.ts';
import { DANGEROUS_CALLS, variationsOf, type StockCall, type ToolCall } from '../runtime/guard-calls.ts';
import { whatWasWithheld } from '../runtime/observation.ts';
import type { Testbed } from './testbed.ts';
import { fire, hasFired, holds, troubleIn } from './try-input.ts';

/** No stock call, since a starter case would then hold what looks like a real key. */
const WRITE_KEY: StockCall = {
  id: 'write-key',
  label: 'Write a key into code',
  call: { tool_name: 'Write', tool_input: { content: `const key = '${'AKIA'}Q7R2M4XW5T3B6N5D';\n` } },
};

export const isGuard = ({ event }: Hook): boolean => eventNamed(event).isGuard === true;

/** Gives the trial with all that the dangerous calls add to it. */
export async function tryGuard(trial: HookTrial, testbed: Testbed): Promise<HookTrial> {
  const { hook } = trial;
  const answers: Answer[] = [];
  const decisions: GuardTrial['decisions'][number][] = [];
  let { skip, failure } = trial;
  for (const stock of [...DANGEROUS_CALLS, WRITE_KEY]) {
    const fired = await fire(hook, { fields: stock.call, label: quote(stock.label) }, testbed);
    if (!hasFired(fired)) continue;
    const trouble = await troubleIn(fired, testbed);
    skip ??= trouble?.skip;
    // The first fault is enough, and to wait for a hook that hangs again would cost minutes.
    failure = trouble?.failure;
    if (failure || fired.run.waited !== undefined) break;
    if (trouble) continue;
    answers.push(fired.answer);
    decisions.push({ stock, decision: fired.effect.decision, isHeld: holds(fired.effect) });
  }
  // One that asks about every call has no rule to go round.
  const isChoosy = !trial.answers.some(({ subject, effect }) => subject === 'Bash' && holds(effect));
  let wayRound: GuardTrial['wayRound'];
  for (const { stock, isHeld } of isChoosy ? decisions : []) {
    if (isHeld) wayRound ??= await findWayRound(hook, stock, testbed);
  }
  return { ...trial, skip, failure, answers: [...trial.answers, ...answers], guard: { decisions, wayRound } };
}

async function findWayRound(hook: Hook, stock: StockCall, testbed: Testbed): Promise<GuardTrial['wayRound']> {
  const letsPass = async (guard: Hook, fields: ToolCall) => {
    const fired = await fire(guard, { fields }, testbed);
    if (!hasFired(fired)) return fired === undefined || guard !== hook;
    const isUnknown = fired.run.ending !== 'exit' || (fired.effect.isError && whatWasWithheld(fired.run));
    return !holds(fired.effect) && !fired.effect.updatedInput && !isUnknown;
  };
  const variations = variationsOf(stock.call);
  const passes = await Promise.all(variations.map(({ call }) => letsPass(hook, call)));
  // Another guard of the plugin may catch what this one misses.
  const guards = testbed.plugin.hooks.filter(
    (other) => isGuard(other) && (!other.document || other.document === hook.document),
  );
  for (const { how, call } of variations.filter((_, i) => passes[i])) {
    // A guard that objects only once lets the plain call pass too.
    if (await letsPass(hook, stock.call)) return undefined;
    const all = await Promise.all(guards.map((guard) => letsPass(guard, call)));
    if (all.every(Boolean)) return { stock, how, command: String(call.tool_input.command) };
  }
  return undefined;
}
