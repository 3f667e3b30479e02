import { resolve } from 'node:path';
import type { HookOutcome } from '../../core/cases-report.ts';
import { TOOL_NAMES } from '../../core/host/tools.ts';
import { quote } from '../../core/text.ts';
import type { Hook, PluginParts } from '../../loader/model.ts';
import { whyDropped } from '../../runtime/dropped-hooks.ts';
import { fireEvent, whyUnmatched, type Firing } from '../../runtime/fire-event.ts';
import { buildInput } from '../../runtime/hook-input.ts';
import { sampleEvents } from '../../runtime/sample-events.ts';
import { formatLocation } from '../../source/location.ts';
import type { EventAction, Output } from '../case.ts';
import { describeFiring, isUncertain } from './describe-firing.ts';
import type { Turn } from './turn.ts';

/** Hooks in front matter are live only while their skill is. */
export const liveHooks = ({ hooks }: PluginParts, skill: string | undefined): Hook[] =>
  hooks.filter(({ document }) => !document || document.name === skill);

const NOWHERE = {
  id: 'session',
  home: resolve('/home'),
  project: resolve('/home/project'),
  transcript: 'session.jsonl',
};

/** Those whose matcher and `if` let the event in. Nothing is run. */
export function hooksReached(hooks: readonly Hook[], { event, fields }: EventAction): Hook[] {
  const input = buildInput(event, fields, NOWHERE);
  return hooks.filter((hook) => hook.event === event && whyUnmatched(hook, input) === undefined);
}

/** Gives an event to the hooks. The output's text is what would reach the model. */
export async function sendEvent({ event, fields }: EventAction, turn: Turn): Promise<Output> {
  const { session, signal, seconds, warn } = turn;
  const expectsExit = turn.expected.exitSuccess !== undefined;
  const { plugin } = session.installed;
  const input = buildInput(event, fields, session);
  const firing = await fireEvent(liveHooks(plugin, turn.skill), session, input, { signal, mostSeconds: seconds });
  const outcomes = describeFiring(firing, session);
  for (const { status, at, notes } of outcomes) {
    if (status === 'untested') warn(`the hook at ${at} was not tested: ${notes[0]}`);
    if (status === 'error' && !expectsExit)
      warn(`${turn.id}: Claude Code shows an error for the hook at ${at}: ${notes[0]}`);
  }
  for (const { hook, run } of firing.results) {
    const [host] = run.network;
    if (host) warn(`the hook at ${formatLocation(hook.handler.at)} tried to reach ${host}, which was refused`);
  }
  const { decision, toModel, toUser, updatedInput, stops } = firing;
  const first = (wanted: HookOutcome['status'], what: string) => {
    const found = outcomes.find(({ status }) => status === wanted);
    return found && `the hook at ${found.at} ${what}`;
  };
  const untestable = turn.isSetup ? undefined : whyNothingWasTested(firing, plugin);
  return {
    text: toModel.join('\n'),
    hooks: { decision, updatedInput, stops, toUser: toUser.join('\n'), outcomes },
    written: [...new Set(firing.results.flatMap(({ run }) => run.written))].toSorted(),
    // A hook that never ran may exit as one that blocks does.
    fault: first('never-ran', 'never ran') ?? (untestable && `it tests nothing: ${untestable}`),
    failure: expectsExit ? first('error', 'ended in a hook error') : undefined,
    error: isUncertain(firing) ? first('untested', 'was not tested, so the decision is not known') : undefined,
  };
}

/** An event that runs no hook still tests a matcher or an `if`, when both the event and the hook could occur. */
function whyNothingWasTested({ input, results, untested, unmatched }: Firing, plugin: PluginParts): string | undefined {
  if (results.length + untested.length > 0) return undefined;
  const tool = String(input.tool_name ?? 'Bash');
  if (!unmatched.some(({ hook }) => !whyDropped(hook, plugin) && sampleEvents(hook).length > 0))
    return `${plugin.name} has no hook that Claude Code would run on ${input.hook_event_name}`;
  const isTool = TOOL_NAMES.includes(tool) || /^mcp__.+__./.test(tool);
  return isTool ? undefined : `no hook matches ${quote(tool)}, and Claude Code has no such tool`;
}
