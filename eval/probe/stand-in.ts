import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { parseObject } from '../core/objects.ts';
import { writeReply } from '../runtime/reply.ts';

export const idOfCall = (index: number): string => `toolu_${index}`;

/** A stand-in for the model. It calls Bash with the commands that `choose` gives for its first request, and then ends. */
export function callingBash(choose: (request: string) => readonly string[] | undefined): RequestListener {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request);
    const commands = body.includes('"tool_use_id"') ? undefined : choose(body);
    const calls = commands?.map((command, i) => ({
      type: 'tool_use',
      id: idOfCall(i),
      name: 'Bash',
      input: { command },
    }));
    const { model, stream } = parseObject(body);
    const usage = { input_tokens: 1, output_tokens: 1 };
    const content = calls ?? [{ type: 'text', text: 'Done.' }];
    const reply = writeReply(
      { id: calls ? 'msg_calls' : 'msg_end', model: String(model), content, usage },
      stream === true,
    );
    response.writeHead(200, Object.fromEntries(reply.headers)).end(await reply.text());
  }
  return (request, response) => void answer(request, response).catch(() => response.destroy());
}
