// Runs commands beside a scripted model on loopback, and prints the last one's output and the model's requests as JSON.
// It is a program of its own so that both can be put in a network namespace.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const { port, skill, commands } = JSON.parse(process.argv[2]);

const geminiCall = { functionCall: { name: 'activate_skill', args: { name: skill } } };
const chatCall = {
  index: 0,
  id: '1',
  type: 'function',
  function: { name: 'skill', arguments: JSON.stringify({ skill }) },
};
const USES_SKILL = {
  streamGenerateContent: { candidates: [{ content: { role: 'model', parts: [geminiCall] }, finishReason: 'STOP' }] },
  completions: {
    id: '1',
    choices: [{ index: 0, delta: { role: 'assistant', tool_calls: [chatCall] }, finish_reason: 'tool_calls' }],
  },
};

// The first reply uses the skill, and an error then ends the session.
const requests = [];
const server = createServer(async (request, response) => {
  const isFirst = requests.push(await text(request)) === 1;
  const [, reply] = Object.entries(USES_SKILL).find(([path]) => request.url.includes(path)) ?? [];
  if (!isFirst || !reply) return response.writeHead(400).end('{}');
  const end = reply.choices ? 'data: [DONE]\n\n' : '';
  return response
    .writeHead(200, { 'content-type': 'text/event-stream' })
    .end(`data: ${JSON.stringify(reply)}\n\n${end}`);
});
await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));

// Output goes to a file, because Gemini CLI exits before a full pipe has drained.
const path = join(tmpdir(), 'output');
for (const [program, ...args] of commands) {
  const output = openSync(path, 'w');
  await once(spawn(program, args, { stdio: ['ignore', output, 'inherit'] }), 'close');
  closeSync(output);
}
server.close().closeAllConnections();
console.log(JSON.stringify({ output: readFileSync(path, 'utf8'), requests }));
