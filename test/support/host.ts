import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { projectRoot, start } from './cli.ts';

/** The pinned Claude Code, which `npm run test:e2e` installs. */
export const claudeBinary = ['', '-musl']
  .map((libc) =>
    join(projectRoot, 'test/host/node_modules/@anthropic-ai', `claude-code-${process.platform}-${process.arch}${libc}`),
  )
  .map((folder) => join(folder, process.platform === 'win32' ? 'claude.exe' : 'claude'))
  .find(existsSync);

/** Keeps the host on loopback. Port 9 is closed, so a command that needs no model reaches nothing. */
export const hostEnv = (url = 'http://127.0.0.1:9') => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'made-up-key',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
});

export function claude(args, { url, cwd, env = {} } = {}) {
  if (!claudeBinary) throw new Error('Claude Code is not installed in test/host: run `npm run test:e2e`');
  return start(claudeBinary, args, { cwd, env: { ...hostEnv(url), ...env } });
}

/** The events that stream one whole message. */
function* eventsOf(message) {
  yield { type: 'message_start', message: { ...message, content: [], stop_reason: null } };
  for (const [index, block] of message.content.entries()) {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    yield { type: 'content_block_start', index, content_block: { ...block, ...empty } };
    yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  yield { type: 'message_delta', delta: { stop_reason: message.stop_reason }, usage: message.usage };
  yield { type: 'message_stop' };
}

/** A loopback stand-in for the model behind the host. `answer(request)` gives the reply's content blocks. */
export async function startModel(answer = () => [{ type: 'text', text: 'ok' }]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || request.url.split('?')[0] !== '/v1/messages') return response.writeHead(404).end();
    const body = await json(request);
    const id = requests.push(body);
    const content = (await answer(body)).map((block, i) =>
      block.type === 'tool_use' ? { id: `toolu_${id}_${i}`, ...block } : block,
    );
    const message = {
      id: `msg_${id}`,
      type: 'message',
      role: 'assistant',
      model: body.model,
      content,
      stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
      usage: { input_tokens: 100, output_tokens: 20 },
    };
    response.writeHead(200, { 'content-type': body.stream ? 'text/event-stream' : 'application/json' });
    const frames = [...eventsOf(message)].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    return response.end(body.stream ? frames.join('') : JSON.stringify(message));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** Every content block of a request's messages. */
export const blocksOf = (request) =>
  request.messages.flatMap(({ content }) =>
    typeof content === 'string' ? [{ type: 'text', text: content }] : content,
  );

export const promptOf = (request) =>
  blocksOf(request)
    .map((block) => block.text ?? '')
    .join('\n');
