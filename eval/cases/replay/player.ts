import { mapTexts } from '../../core/objects.ts';
import { truncate } from '../../core/text.ts';
import { writeReply } from '../../runtime/reply.ts';
import { refusal, type Model, type ModelRequest } from '../agent/model.ts';
import { ANTHROPIC } from '../agent/platforms.ts';
import type { CaseSetup } from '../agent/case-setup.ts';
import { Conversations, type Conversation } from './conversations.ts';
import type { Call, Recording, Turn } from './recording.ts';

/** The recorded turns of one conversation. */
interface Part {
  /** As messages name it. */
  readonly name: string;
  readonly opening?: string;
  readonly turns: readonly Turn[];
  played: number;
}

/** A model that answers from a recording. */
export class Player implements Model {
  readonly platform = ANTHROPIC;
  readonly env = ANTHROPIC.signedOut;
  /** The first request for which the recording has no answer, as a sentence. */
  unanswered?: string;
  readonly #parts: readonly Part[];
  readonly #cast = new Map<Conversation, Part>();
  readonly #conversations: Conversations;

  constructor(
    { turns, asides = [] }: Recording,
    private readonly setup: CaseSetup,
  ) {
    const parts = [{ name: 'the session', turns }, ...asides.map((aside, i) => ({ name: `aside ${i + 1}`, ...aside }))];
    this.#parts = parts.map((part) => ({ ...part, played: 0 }));
    this.#conversations = new Conversations(setup);
  }

  async answer(request: ModelRequest): Promise<Response> {
    if (request.path.endsWith('count_tokens')) return refusal(404, 'a recording counts no tokens');
    const { conversation, turn } = this.#conversations.place(request);
    const part = this.#partOf(conversation);
    const recorded = part?.turns[turn];
    if (!part || !recorded) {
      this.unanswered ??= part
        ? `${part.name} asked for turn ${turn + 1}, which the recording lacks`
        : `the recording has no answer to ${JSON.stringify(truncate(conversation.opening, 80))}`;
      return refusal(400, 'the recording has no answer');
    }
    part.played = turn + 1;
    const { text, calls = [] } = mapTexts(recorded, this.setup.portable.unpack);
    const content = [
      ...(text ? [{ type: 'text', text }] : []),
      ...calls.map(({ tool, input = {} }, i) => ({
        type: 'tool_use',
        id: this.#idOf(part, turn, i),
        name: tool,
        input,
      })),
    ];
    const reply = { id: `msg_${this.#parts.indexOf(part)}_${turn}`, model: String(request.body.model), content };
    return writeReply({ ...reply, usage: { input_tokens: 0, output_tokens: 0 } }, request.body.stream === true);
  }

  /** Each recorded call, with the id that it has in this session. */
  calls(): (Call & { readonly id: string; readonly place: string; readonly isPlayed: boolean })[] {
    return this.#parts.flatMap((part) =>
      part.turns.flatMap(({ calls = [] }, turn) =>
        calls.map((call, i) => ({
          ...call,
          id: this.#idOf(part, turn, i),
          place: `turn ${turn + 1} of ${part.name}`,
          isPlayed: turn < part.played,
        })),
      ),
    );
  }

  /** The first turn that was never asked for, as a sentence. */
  get unplayed(): string | undefined {
    const part = this.#parts.find(({ played, turns }) => played < turns.length);
    return part && `turn ${part.played + 1} of ${part.name} was never asked for`;
  }

  #idOf(part: Part, turn: number, call: number): string {
    return `toolu_${this.#parts.indexOf(part)}_${turn}_${call}`;
  }

  /** Subagents start in any order, so each gets the free aside that fits it best. */
  #partOf(conversation: Conversation): Part | undefined {
    if (conversation.isMain) return this.#parts[0];
    const taken = [...this.#cast.values()];
    const [best] = this.#parts
      .filter(
        (part) => part.opening !== undefined && conversation.opening.includes(part.opening) && !taken.includes(part),
      )
      .toSorted((a, b) => (b.opening?.length ?? 0) - (a.opening?.length ?? 0));
    if (best && !this.#cast.has(conversation)) this.#cast.set(conversation, best);
    return this.#cast.get(conversation);
  }
}
