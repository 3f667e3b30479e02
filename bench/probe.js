// Times `skillgate --probe` on a plugin with ten hooks and a server, against one `claude -p` turn with a loopback model.
// Usage: npm run build && node bench/probe.js [ROUNDS] [OTHER/skillgate.cjs], to compare with another build too.
// It needs the host that `npm run test:e2e` installs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { median } from 'simple-statistics';
import { host } from './host.js';

const rounds = Number(process.argv[2] ?? 9);
const other = process.argv[3] && resolve(process.argv[3]);
const project = resolve(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));
const plugin = join(scratch, 'plugin');

/** Half of the hooks are Node, and half are shell. */
const HOOKS = [
  ['SessionStart', 'startup'],
  ['SessionStart'],
  ['UserPromptSubmit'],
  ['PreToolUse', 'Bash'],
  ['PreToolUse', 'Write|Edit'],
  ['PostToolUse'],
  ['PostToolUse', 'Write|Edit'],
  ['SubagentStop'],
  ['Stop'],
  ['SessionEnd'],
];
const hooks = {};
for (const [i, [event, matcher]] of HOOKS.entries()) {
  const command = i % 2 ? 'sh "${CLAUDE_PLUGIN_ROOT}/hook.sh"' : 'node "${CLAUDE_PLUGIN_ROOT}/hook.cjs"';
  (hooks[event] ??= []).push({ matcher, hooks: [{ type: 'command', command: `${command} ${i}` }] });
}
const files = {
  '.claude-plugin/plugin.json': JSON.stringify({ name: 'demo', version: '1.0.0' }),
  'skills/ship/SKILL.md': '---\ndescription: Ships a release. Use when the user asks to release.\n---\nTag it.\n',
  'hooks/hooks.json': JSON.stringify({ hooks }),
  'hook.sh': 'cat >/dev/null\n',
  'hook.cjs': "JSON.parse(require('node:fs').readFileSync(0));\n",
  '.mcp.json': JSON.stringify({ notes: { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.cjs'] } }),
  'server.cjs': `require('node:readline').createInterface(process.stdin).on('line', (line) => {
    const { id, params } = JSON.parse(line);
    const about = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } };
    const result = { ...about, tools: [{ name: 'add', inputSchema: { type: 'object' } }] };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });\n`,
};
for (const [path, content] of Object.entries(files)) {
  mkdirSync(dirname(join(plugin, path)), { recursive: true });
  writeFileSync(join(plugin, path), content);
}

const usage = { input_tokens: 100, output_tokens: 1 };
const REPLY = [
  {
    type: 'message_start',
    message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'stand-in', content: [], usage },
  },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ok' } },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
  { type: 'message_stop' },
].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
const model = createServer(async (request, response) => {
  await text(request);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(REPLY.join(''));
});
await once(model.listen(0, '127.0.0.1'), 'listening');

async function time([program, ...args], expected) {
  const HOME = mkdtempSync(join(scratch, 'home-'));
  const env = {
    PATH: process.env.PATH,
    HOME,
    ANTHROPIC_API_KEY: 'made-up-key',
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${model.address().port}`,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    SKILLGATE_CLAUDE_BIN: host,
  };
  const started = performance.now();
  const child = spawn(program, args, { cwd: HOME, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [out, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (code !== 0 || !(out + errors).includes(expected)) throw new Error(`${program} failed:\n${out}${errors}`);
  return (performance.now() - started) / 1000;
}

const times = [];
for (let round = 0; round < rounds; round++) {
  const probe = [process.execPath, join(project, 'dist/skillgate.cjs'), plugin, '--probe'];
  times.push({
    probe: await time(probe, 'Ran 10 hooks, 1 MCP server, and loaded 1 plugin'),
    other: other && (await time([process.execPath, other, plugin, '--probe'], 'Ran 10 hooks')),
    'with the plugin': await time([host, '-p', 'Hi', '--plugin-dir', plugin], 'ok'),
    'with no plugin': await time([host, '-p', 'Hi'], 'ok'),
  });
}
model.close();
rmSync(scratch, { recursive: true });

const middle = (figure) => median(times.map(figure)).toFixed(2);
console.log(`skillgate --probe: ${middle(({ probe }) => probe)} s (medians of ${rounds} rounds)`);
if (other) console.log(`${other}: this build takes ${middle((round) => round.probe / round.other)} times as long`);
for (const turn of ['with the plugin', 'with no plugin']) {
  const ratio = middle((round) => round.probe / round[turn]);
  console.log(`claude -p ${turn}: ${middle((round) => round[turn])} s; the probe takes ${ratio} times that`);
}
