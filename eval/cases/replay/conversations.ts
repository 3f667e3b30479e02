// One session holds many conversations: the main one, each subagent's, and each of a hook that asks the model.
// Checked against Claude Code 2.1.358.
import { listIn, recordIn, type JsonObject } from '../../core/objects.ts';
import { callsIn } from '../agent/events.ts';
import type { Exchange } from '../agent/model.ts';
import type { CaseSetup } from '../agent/case-setup.ts';

/** What follows the prompt of a hook. It differs from run to run. */
const HOOK_INPUT = '{"session_id":"';

export interface Conversation {
  readonly isMain: boolean;
  /** What its first request asked. */
  readonly opening: string;
  /** The length of each of its requests. A request that is sent again has the length of the one before. */
  readonly lengths: number[];
}

/** Sorts requests into conversations, in the same way when recording and when replaying. */
export class Conversations {
  readonly #known = new Map<string, Conversation>();

  constructor(private readonly setup: CaseSetup) {}

  /** The conversation of a request, and which of its turns is asked for. */
  place({ headers, body }: Omit<Exchange, 'reply'>): { conversation: Conversation; turn: number } {
    const messages = listIn(body.messages).map(recordIn);
    for (const { result = '' } of callsIn(messages).values()) this.setup.portable.learn(result);
    const asked = messages.filter(({ role }) => role === 'user');
    const agent = headers['x-claude-code-agent-id'];
    const hasTools = listIn(body.tools).length > 0;
    // A hook with no tools may be shown the main conversation, with its own question last.
    const key = String(agent ?? wordsOf(hasTools ? asked[0] : asked.at(-1)));
    let conversation = this.#known.get(key);
    if (!conversation) {
      const words = wordsOf(asked.at(-1));
      const { id } = this.setup.session;
      const isOurs = (headers['x-claude-code-session-id'] ?? id) === id && !words.includes(HOOK_INPUT + id);
      const isMain = isOurs && hasTools && !agent && ![...this.#known.values()].some((each) => each.isMain);
      conversation = { isMain, opening: this.setup.show(words.split(HOOK_INPUT)[0] ?? '').trim(), lengths: [] };
      this.#known.set(key, conversation);
    }
    if (conversation.lengths.at(-1) !== messages.length) conversation.lengths.push(messages.length);
    return { conversation, turn: conversation.lengths.length - 1 };
  }
}

/** A message's own text, less the reminders that Claude Code adds. */
function wordsOf({ content }: JsonObject = {}): string {
  const texts = typeof content === 'string' ? [content] : listIn(content).map((block) => recordIn(block).text);
  return texts.filter((text) => typeof text === 'string' && !text.startsWith('<system-reminder>')).join('\n');
}

/** On Bedrock and Vertex, Claude Code tries which models it may use. */
export const isTrial = ({ body }: Pick<Exchange, 'body'>): boolean => body.max_tokens === 1;
