// Times the built command on the default Tier 2 plan, against a loopback stand-in that takes 1 s a call.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';

const CALL_MS = 1000;
const RUNS = 5;
const project = resolve(import.meta.dirname, '..');

const server = createServer(async (request, response) => {
  const { model, output_config } = await json(request);
  const verdict = Object.fromEntries(output_config.format.schema.required.map((id) => [id, { reason: '', score: 3 }]));
  await delay(CALL_MS);
  const content = [{ type: 'text', text: JSON.stringify(verdict) }];
  response.writeHead(200, { 'content-type': 'application/json' });
  response.end(
    JSON.stringify({ model, content, stop_reason: 'end_turn', usage: { input_tokens: 2200, output_tokens: 300 } }),
  );
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const env = { ANTHROPIC_API_KEY: 'made-up-key', ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` };

const seconds = [];
for (let run = 0; run < RUNS; run++) {
  const started = performance.now();
  // The stand-in knows no labels. With --confirm 1 it gets the 20 calls that a healthy judge would.
  const args = [join(project, 'dist', 'skillgate.cjs'), '--tier', '2', '--confirm', '1', '--format', 'json'];
  const child = spawn(process.execPath, args, { cwd: project, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
  seconds.push((performance.now() - started) / 1000);
  const { calls, counts } = JSON.parse(output).tier2;
  if (calls !== 20 || counts.pass + counts.fail !== 20) throw new Error(`the plan was not scored: ${output}`);
}
server.close();

seconds.sort((a, b) => a - b);
const median = seconds[RUNS >> 1];
console.log(
  `20 calls of ${CALL_MS / 1000} s: median ${median.toFixed(2)} s, slowest ${seconds.at(-1).toFixed(2)} s, in ${RUNS} runs`,
);
console.log(`${(median / (CALL_MS / 1000)).toFixed(2)} times one call`);
