import { eventNamed, isStopEvent, placeInConversation } from '../../core/host/events.ts';
import { groupBy } from '../../core/lists.ts';
import type { Hook } from '../../loader/model.ts';
import { sampleEvents } from '../../runtime/sample-events.ts';
import { formatLocation } from '../../source/location.ts';
import type { EventAction, Output } from '../case.ts';
import { settingsInPages } from './documented-input.ts';
import { problemIn, type Draft, type Drafter } from './drafter.ts';
import { draftGuard } from './guard-drafts.ts';
import { actionOf, isHeld, type Idea } from './idea.ts';

type Setup = Pick<Idea, 'skill' | 'files' | 'isGuess'>;

/** An event that reaches a hook, and what came of it in a new session. */
interface Sample {
  readonly action: EventAction;
  readonly output: Output;
}

/** `tools` are the full names of those that the plugin's servers offer. */
export async function draftHooks(drafter: Drafter, tools: readonly string[]): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const [skill, hooks] of groupBy(drafter.installed.plugin.hooks, ({ document }) => document?.name)) {
    const actions = actionsFor(hooks, tools, drafter.bench.warn);
    const samples = await playAll(drafter, actions, { skill });
    drafts.push(...(await draftSamples(drafter, samples, { skill })));
    const guarded = groupBy(
      actions.filter(({ event }) => eventNamed(event).isGuard),
      ({ event }) => event,
    );
    for (const [event, calls] of guarded) {
      const names = new Set(calls.map(({ fields }) => fields.tool_name));
      drafts.push(...(await draftGuard(drafter, { event, skill, tools: names })));
    }
    drafts.push(...(await drafter.draftAll(conversationsOf(samples, { skill }))));
    drafts.push(...(await draftOnceSetUp(drafter, samples, skill)));
  }
  return drafts;
}

async function playAll(drafter: Drafter, actions: readonly EventAction[], setup: Setup): Promise<Sample[]> {
  const played = await Promise.all(actions.map((action) => drafter.play({ ...setup, actions: [action] })));
  return actions.flatMap((action, i) => played[i]?.map((output) => ({ action, output })) ?? []);
}

async function draftSamples(drafter: Drafter, samples: readonly Sample[], setup: Setup): Promise<Draft[]> {
  const drafts = samples.map(({ action, output }) => {
    const words = [setup.skill, setup.files && 'set up', ...wordsOf(action)];
    return drafter.draft({ ...setup, words, actions: [action], kindOf: kindOfEvent }, [output]);
  });
  return (await Promise.all(drafts)).flatMap((draft) => draft ?? []);
}

/** The same events in a project that has the plugin's settings, where those make a difference. */
async function draftOnceSetUp(drafter: Drafter, all: readonly Sample[], skill: string | undefined): Promise<Draft[]> {
  const setup = { skill, files: settingsInPages(drafter.installed), isGuess: true };
  if (Object.keys(setup.files).length === 0) return [];
  const bare = all.filter(({ output }) => problemIn(output) === undefined);
  const samples = await playAll(
    drafter,
    bare.map(({ action }) => action),
    setup,
  );
  const effectOf = (sample?: Sample) => `${answerOf(sample?.output)} ${sample?.output.written?.length}`;
  const changed = samples.filter((sample, i) => effectOf(sample) !== effectOf(bare[i]));
  if (changed.length === 0) return [];
  const conversations = await drafter.draftAll(conversationsOf(samples, setup));
  // It matters as much that a project without them is left alone.
  const without = conversations.slice(0, 1).map(({ idea }): Idea => ({
    ...idea,
    words: [skill, 'not set up', 'conversation'],
    files: undefined,
    kindOf: (outputs) => (outputs.every(({ text }) => text === '') ? 'quiet' : undefined),
  }));
  return [...(await draftSamples(drafter, changed, setup)), ...conversations, ...(await drafter.draftAll(without))];
}

const answerOf = (output: Output | undefined): string => `${output?.hooks?.decision} ${output?.text === ''}`;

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

const wordsOf = ({ event, fields }: EventAction): unknown[] => [
  event,
  ...Object.entries(fields).map(([name, value]) =>
    name === 'stop_hook_active' ? 'again' : name !== 'prompt' && value,
  ),
];

const kindOfEvent: Idea['kindOf'] = ([output]) =>
  isHeld(output) ? 'blocked' : output?.text || output?.hooks?.toUser ? 'text' : 'quiet';

/**
 * One for each tool whose hooks leave something behind: the events in the order of a conversation, and then each end of
 * a turn. It is worth a case when a hook answers otherwise than it does alone.
 */
function conversationsOf(all: readonly Sample[], setup: Setup): Idea[] {
  const samples = all.filter(({ output }) => problemIn(output) === undefined);
  const writers = samples.filter(({ output }) => output.written?.length);
  const placeOf = ({ action }: Sample) => placeInConversation(isStopEvent(action.event) ? 'Stop' : action.event);
  const of = (tool: unknown) => {
    const own = samples.filter(({ action }) => [undefined, tool].includes(action.fields.tool_name));
    const kinds = groupBy(own, ({ action }) => `${action.event} ${action.fields.stop_hook_active}`);
    const once = [...kinds.values()].flatMap((alike) => alike.slice(0, 1));
    // Stop comes first, since it may send out the subagent whose end clears the state.
    const ordered = once.toSorted((a, b) => placeInConversation(b.action.event) - placeInConversation(a.action.event));
    const again = ordered.filter(({ action }) => isStopEvent(action.event)).slice(0, 1);
    return [...ordered, ...again].toSorted((a, b) => placeOf(a) - placeOf(b));
  };
  return [...new Set(writers.map(({ action }) => action.fields.tool_name))].map((tool) => {
    const steps = of(tool);
    return {
      ...setup,
      words: [setup.skill, setup.files && 'set up', 'conversation', tool],
      actions: steps.map(({ action }) => action),
      kindOf: (outputs) =>
        steps.some(({ output }, i) => answerOf(output) !== answerOf(outputs[i])) ? 'state' : undefined,
    };
  });
}
