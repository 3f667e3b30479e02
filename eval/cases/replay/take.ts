import type { ToolCall } from '../../core/cases-report.ts';
import { redactorOf } from '../../core/credentials.ts';
import { listIn, mapTexts, recordIn } from '../../core/objects.ts';
import type { Agent, AgentRun } from '../agent/agent.ts';
import { callsIn } from '../agent/events.ts';
import type { Model } from '../agent/model.ts';
import type { CaseSetup } from '../agent/case-setup.ts';
import type { TargetRequest } from '../targets/target.ts';
import { Conversations, isTrial, type Conversation } from './conversations.ts';
import type { Recording, Turn } from './recording.ts';

/** With these, the order of a session's requests depends on neither the clock nor the count of tokens. */
const IN_ORDER = { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1', DISABLE_AUTO_COMPACT: '1' };

/** One session, live or replayed. */
export interface Take extends AgentRun {
  readonly setup: CaseSetup;
  /** Those of every conversation, by id. */
  readonly calls: ReadonlyMap<unknown, ToolCall>;
}

export async function runTake(
  agent: Agent,
  request: TargetRequest,
  setup: CaseSetup,
  model: Model,
  recording?: Recording,
): Promise<Take> {
  const settings = { ...recording?.settings, targetModel: recording?.model };
  const run = await agent.run(request, setup, model, { settings, args: ['--include-hook-events'], env: IN_ORDER });
  const printed = run.events.map(({ message }) => recordIn(message));
  const all = run.exchanges.filter((exchange) => !isTrial(exchange));
  // A session that we end may get further while it is being ended.
  const last = all.findLastIndex(({ reply }) => printed.some(({ id }) => id === reply.id));
  const exchanges = run.isCutShort ? all.slice(0, last + 1) : all;
  const calls = callsIn([...printed, ...exchanges.flatMap(({ body }) => listIn(body.messages))]);
  return { ...run, exchanges, setup, calls };
}

/** The model's side of a live session. */
export function turnsOf({ setup, exchanges, calls, output }: Take): Pick<Recording, 'model' | 'turns' | 'asides'> {
  const conversations = new Conversations(setup);
  const turns = new Map<Conversation, Turn[]>();
  let model: string | undefined;
  for (const { reply, ...request } of exchanges) {
    const { conversation, turn } = conversations.place(request);
    const blocks = (type: string) => reply.content.filter((block) => block.type === type);
    const made = blocks('tool_use').map(({ id, name, input }) => ({
      tool: String(name),
      input: recordIn(input),
      fails: calls.get(id)?.failed,
    }));
    const own = turns.get(conversation) ?? [];
    own[turn] = {
      text:
        blocks('text')
          .map(({ text }) => text)
          .join('') || undefined,
      calls: made.length > 0 ? made : undefined,
    };
    turns.set(conversation, own);
    if (conversation.isMain) model ??= reply.model;
  }
  // The model may repeat, with no name beside it, a credential that a call gave it.
  const redact = redactorOf(
    [...calls.values()].map(({ input, result }) => `${JSON.stringify(input)}\n${result}`).join('\n'),
  );
  const clean = (own: readonly Turn[] = []) => mapTexts(own, (text) => redact((output.show ?? setup.show)(text)));
  const others = [...turns].filter(([{ isMain }]) => !isMain);
  const asides = others.map(([{ opening }, own]) => {
    // The rest may hold what an inline command printed, so it is kept only to tell two asides apart.
    const [line = ''] = opening.split('\n');
    const isShared = others.some(([other]) => other.opening !== opening && other.opening.includes(line));
    return { opening: redact(isShared ? opening : line), turns: clean(own) };
  });
  const [, main] = [...turns].find(([{ isMain }]) => isMain) ?? [];
  return { model, turns: clean(main), asides: asides.length > 0 ? asides : undefined };
}
