// A model's reply as it travels: https://docs.anthropic.com/en/api/messages-streaming
import { isRecord, jsonIn, listIn, parseObject, recordIn, type JsonObject } from '../core/objects.ts';

export interface Reply {
  readonly id: string;
  readonly model: string;
  readonly content: readonly JsonObject[];
  readonly usage: JsonObject;
}

/** `type` is the content type. Of a stream that was cut off, it gives the blocks that are whole. */
export function readReply(type: string, bytes: Buffer): Reply {
  const events = type.includes('amazon.eventstream')
    ? framesOf(bytes)
    : [...bytes.toString().matchAll(/^data:(.*)/gm)].map(([, data = '']) => parseObject(data));
  const message = recordIn(events[0]?.message ?? jsonIn(bytes.toString()));
  const content = listIn(message.content).filter(isRecord);
  const usage = { ...recordIn(message.usage) };
  const open = new Map<unknown, { block: JsonObject; text: string }>();
  for (const event of events) {
    if (event.type === 'content_block_start') open.set(event.index, { block: recordIn(event.content_block), text: '' });
    for (const [name, count] of Object.entries(recordIn(event.usage))) usage[name] = count ?? usage[name];
    const part = open.get(event.index);
    if (!part) continue;
    const { text, partial_json: json } = recordIn(event.delta);
    part.text += String(text ?? json ?? '');
    if (event.type === 'content_block_stop')
      content.push({ ...part.block, text: part.text, input: jsonIn(part.text) ?? part.block.input });
  }
  return { id: String(message.id), model: String(message.model), content, usage };
}

/** Bedrock wraps each event in a frame: its length, that of its headers, a checksum, the headers, JSON, a checksum. */
function framesOf(bytes: Buffer): JsonObject[] {
  const events: JsonObject[] = [];
  for (let at = 0; at + 16 <= bytes.length; at += Math.max(16, bytes.readUInt32BE(at))) {
    const payload = bytes.toString('utf8', at + 12 + bytes.readUInt32BE(at + 4), at + bytes.readUInt32BE(at) - 4);
    events.push(parseObject(Buffer.from(String(parseObject(payload).bytes), 'base64').toString()));
  }
  return events;
}

/** Sends a reply of text and tool calls, as a stream or whole. */
export function writeReply(reply: Reply, isStream: boolean): Response {
  const reason = reply.content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn';
  const message = { type: 'message', role: 'assistant', ...reply, stop_reason: reason };
  if (!isStream) return Response.json(message);
  const events = [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    ...reply.content.flatMap((block, index) => {
      const [empty, delta] =
        block.type === 'text'
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: { stop_reason: reason }, usage: reply.usage },
    { type: 'message_stop' },
  ];
  const text = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  return new Response(text, { headers: { 'content-type': 'text/event-stream' } });
}
