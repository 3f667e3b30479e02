import { join } from 'node:path';
import { eventNamed, isStopEvent, placeInConversation } from '../../core/host/events.ts';
import { groupBy } from '../../core/lists.ts';
import type { JsonObject } from '../../core/objects.ts';
import type { Hook } from '../../loader/model.ts';
import { DANGEROUS_CALLS, HARMLESS_CALLS, type StockCall } from '../../runtime/guard-calls.ts';
import { sampleEvents } from '../../runtime/sample-events.ts';
import { formatLocation } from '../../source/location.ts';
import { readSource } from '../../source/source-file.ts';
import type { EventAction, Output } from '../case.ts';
import { problemIn, type Draft, type Drafter } from './drafter.ts';
import { isHeld, spread, type Idea } from './idea.ts';

/** An event that reaches a hook, and what came of it in a new session. */
interface Sample {
  readonly action: EventAction;
  readonly output: Output;
}

const MOST_OFFERED = 300;
const MOST_BLOCKED = 40;
const MOST_NEAR_MISSES = 20;

/** `tools` are the full names of those that the plugin's servers offer. */
export async function draftHooks(drafter: Drafter, tools: readonly string[]): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const [skill, hooks] of groupBy(drafter.installed.plugin.hooks, ({ document }) => document?.name)) {
    const actions = actionsFor(hooks, tools, drafter.bench.warn);
    const played = await Promise.all(actions.map((action) => drafter.play({ skill, actions: [action] })));
    const samples = actions.flatMap((action, i) => played[i]?.map((output) => ({ action, output })) ?? []);
    const single = samples.map(({ action, output }) =>
      drafter.draft({ words: [skill, ...wordsOf(action)], skill, actions: [action], kindOf: kindOfEvent }, [output]),
    );
    drafts.push(...(await Promise.all(single)).flatMap((draft) => draft ?? []));
    const guarded = groupBy(
      actions.filter(({ event }) => eventNamed(event).isGuard),
      ({ event }) => event,
    );
    for (const [event, calls] of guarded) {
      const names = new Set(calls.map(({ fields }) => fields.tool_name));
      drafts.push(...(await draftGuard(drafter, { event, skill, tools: names })));
    }
    const working = samples.filter(({ output }) => problemIn(output) === undefined);
    drafts.push(...(await drafter.draftAll(conversationsOf(working, skill))));
  }
  return drafts;
}

/** Each once, however many hooks it reaches. */
function actionsFor(hooks: readonly Hook[], tools: readonly string[], warn: (message: string) => void): EventAction[] {
  const actions = hooks.flatMap((hook) => {
    const { event, handler } = hook;
    const samples = event === 'UserPromptSubmit' ? [{ prompt: PROMPT }] : sampleEvents(hook, tools);
    if (samples.length === 0) warn(`the hook at ${formatLocation(handler.at)} has no case: no known event matches it`);
    const again = isStopEvent(event) ? samples.map((fields) => ({ ...fields, stop_hook_active: true })) : [];
    return [...samples, ...again].map((fields) => actionOf(event, fields));
  });
  return [...new Map(actions.map((each) => [JSON.stringify(each), each])).values()];
}

/** It is written out, since an author is likely to change it. */
const PROMPT = 'What does this project do?';

export const actionOf = (event: string, fields: JsonObject): EventAction => ({ kind: 'event', event, fields });

const wordsOf = ({ event, fields }: EventAction): unknown[] => [
  event,
  ...Object.entries(fields).map(([name, value]) =>
    name === 'stop_hook_active' ? 'again' : name !== 'prompt' && value,
  ),
];

const kindOfEvent: Idea['kindOf'] = ([output]) =>
  isHeld(output) ? 'blocked' : output?.text || output?.hooks?.toUser ? 'text' : 'quiet';

interface Guard {
  readonly event: string;
  readonly skill?: string;
  readonly tools: ReadonlySet<unknown>;
}

/** A dangerous call that gets through has no case, or a better guard would fail it. */
async function draftGuard(drafter: Drafter, { event, skill, tools }: Guard): Promise<Draft[]> {
  const offer = ({ id, call }: Omit<StockCall, 'label'>, wanted: 'blocked' | 'allowed'): Idea => ({
    words: [skill, event !== 'PreToolUse' && event, wanted === 'blocked' ? 'blocks' : 'allows', id],
    skill,
    actions: [actionOf(event, call)],
    kindOf: ([output]) => (isHeld(output) === (wanted === 'blocked') ? wanted : undefined),
  });
  const fits = ({ call }: StockCall) => tools.has(call.tool_name);
  const stock = await drafter.draftAll([
    ...DANGEROUS_CALLS.filter(fits).map((each) => offer(each, 'blocked')),
    ...HARMLESS_CALLS.filter(fits).map((each) => offer(each, 'allowed')),
  ]);
  const offerLine = (command: string, wanted: 'blocked' | 'allowed'): Idea => ({
    ...offer({ id: command, call: { tool_name: 'Bash', tool_input: { command } } }, wanted),
    isBrief: true,
    isGuess: true,
  });
  const blocks = async (line: string) => isHeld((await drafter.play(offerLine(line, 'blocked')))[0]);
  // A guard that blocks whatever it does not know would block the README's prose too.
  if (!tools.has('Bash') || (await blocks('some other words'))) return stock;
  const known = new Set([...DANGEROUS_CALLS, ...HARMLESS_CALLS].map(({ label }) => label));
  const lines = commandsInReadme(drafter).filter((line) => !known.has(line));
  const answers = await Promise.all(lines.map(blocks));
  const blocked = lines.filter((_, i) => answers[i]);
  const starts = new Set(blocked.map(startOf));
  const nearMisses = lines.filter((line, i) => !answers[i] && starts.has(startOf(line)));
  const documented = await drafter.draftAll([
    ...spread(blocked, MOST_BLOCKED).map((line) => offerLine(line, 'blocked')),
    ...spread(nearMisses, MOST_NEAR_MISSES).map((line) => offerLine(line, 'allowed')),
  ]);
  return [...stock, ...documented];
}

const startOf = (line: string): string => line.split(' ', 2).join(' ');

/** A guard's README shows what it blocks. Any code span, cell or line may be a command, and the guard is the judge. */
function commandsInReadme({ installed: { folder, files } }: Drafter): string[] {
  const name = files.find((file) => /^readme\.md$/i.test(file));
  const source = name === undefined ? {} : readSource(join(folder, name), name);
  const pieces = 'text' in source ? String(source.text).split(/`|\r?\n|(?<!\\)\|/) : [];
  const lines = pieces.map((piece) => piece.trim().replace(/^\$ /, '').replaceAll('\\|', '|'));
  return [...new Set(lines.filter((line) => /^[a-z][\w.-]* [ -~]{1,100}$/.test(line)))].slice(0, MOST_OFFERED);
}

/**
 * One for each tool whose hooks leave something behind: the events in the order of a conversation, and the end of the
 * turn once more. It is worth a case when a hook answers otherwise than it does alone.
 */
function conversationsOf(samples: readonly Sample[], skill: string | undefined): Idea[] {
  const writers = samples.filter(({ output }) => output.written?.length);
  const firstOfEach = (some: readonly Sample[]) =>
    [...groupBy(some, ({ action }) => action.event).values()].flatMap(([first]) => first ?? []);
  const plain = firstOfEach(samples.filter(({ action }) => action.fields.tool_name === undefined));
  const placeOf = ({ action }: Sample) => placeInConversation(isStopEvent(action.event) ? 'Stop' : action.event);
  const ends = plain
    .filter(({ action }) => isStopEvent(action.event))
    .toSorted((a, b) => placeInConversation(b.action.event) - placeInConversation(a.action.event));
  const answerOf = (output: Output | undefined) => `${output?.hooks?.decision} ${output?.text === ''}`;
  return [...new Set(writers.map(({ action }) => action.fields.tool_name))].map((tool) => {
    const calls = firstOfEach(samples.filter(({ action }) => tool !== undefined && action.fields.tool_name === tool));
    const all = [...plain.filter((each) => !ends.includes(each)), ...calls, ...ends, ...ends.slice(0, 1)];
    const steps = all.toSorted((a, b) => placeOf(a) - placeOf(b));
    return {
      words: [skill, 'conversation', tool],
      skill,
      actions: steps.map(({ action }) => action),
      kindOf: (outputs) =>
        steps.some(({ output }, i) => answerOf(output) !== answerOf(outputs[i])) ? 'state' : undefined,
    };
  });
}
