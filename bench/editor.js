// Times the language server's answer to an edit against a whole run, and follows its memory. See docs/editor.md.
// Usage: node bench/editor.js [--root DIR] [--edits N]
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { median, quantile } from 'simple-statistics';
import { createMessageConnection } from 'vscode-languageserver/node';
import { generatePlugin } from './generate-plugin.js';

const { values } = parseArgs({ options: { root: { type: 'string' }, edits: { type: 'string', default: '1000' } } });
const ROUNDS = 10;
const scratch = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));
const root = resolve(values.root ?? join(scratch, 'plugin'));
if (!values.root) generatePlugin(root, 200);
const command = resolve(import.meta.dirname, '../dist/skillgate.cjs');
const options = { cwd: root, env: { PATH: process.env.PATH, HOME: scratch } };

// Loaded into the server, this tells its memory after a full collection.
const gauge = join(scratch, 'gauge.cjs');
writeFileSync(gauge, "process.on('message', () => (gc(), process.send(process.memoryUsage())));");
const server = spawn(process.execPath, ['--expose-gc', '--require', gauge, command, '--lsp'], {
  ...options,
  stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
});
const client = createMessageConnection(server.stdout, server.stdin);
let onDiagnostics;
client.onNotification('textDocument/publishDiagnostics', (params) => onDiagnostics?.(params));
client.listen();
await client.sendRequest('initialize', { processId: null, rootUri: pathToFileURL(root).href, capabilities: {} });
await client.sendNotification('initialized', {});

let version = 0;
/** Sends a file's text, and waits for the diagnostics of that very version. */
async function send(method, { uri }, text) {
  const textDocument = { uri, languageId: '', version: ++version, ...(method === 'didOpen' && { text }) };
  const answered = new Promise((done) => {
    onDiagnostics = (params) => params.uri === uri && params.version === version && done(params.diagnostics);
  });
  const started = performance.now();
  await client.sendNotification(`textDocument/${method}`, { textDocument, contentChanges: [{ text }] });
  return { diagnostics: await answered, ms: performance.now() - started };
}

/** Each second edit breaks the file, so that a stale answer shows. */
const KINDS = [
  { name: 'a skill', path: /(^|\/)skills\/[^/]+\/SKILL\.md$/, good: 'Step', bad: 'Read [it](gone.md), step' },
  { name: "a hook's script", path: /(^|\/)hooks\/.*\.(py|sh)$/, good: '#', bad: ') #' },
];
const paths = readdirSync(root, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
const files = KINDS.flatMap((kind) => {
  const path = paths.toSorted().find((each) => kind.path.test(each) && !/(^|\/)[._]/.test(each));
  if (!path) return [];
  const uri = pathToFileURL(join(root, path)).href;
  return { ...kind, path, uri, text: readFileSync(join(root, path), 'utf8'), times: [] };
});
for (const file of files) file.count = (await send('didOpen', file, file.text)).diagnostics.length;

const wholeRuns = [];
const memory = [];
const perRound = Number(values.edits) / ROUNDS;
for (let round = 0; round < ROUNDS; round++) {
  for (let i = 0; i < perRound; i++) {
    const file = files[i % files.length];
    const breaks = file.times.length % 2 === 0;
    const text = `${file.text}\n${breaks ? file.bad : file.good} ${version}\n`;
    const { diagnostics, ms } = await send('didChange', file, text);
    if (diagnostics.length > file.count !== breaks) throw new Error(`wrong diagnostics for ${file.path}`);
    file.times.push(ms);
  }
  server.send('measure');
  memory.push((await once(server, 'message'))[0]);
  const started = performance.now();
  spawnSync(process.execPath, [command], { ...options, stdio: 'ignore' });
  wholeRuns.push(performance.now() - started);
}
await client.sendRequest('shutdown');
await client.sendNotification('exit');
rmSync(scratch, { recursive: true });

const whole = median(wholeRuns);
console.log(`A whole run: ${whole.toFixed(0)} ms`);
for (const { name, path, times } of files) {
  const [usual, slow] = [median(times), quantile(times, 0.95)].map((ms) => (ms / whole).toFixed(2));
  console.log(`An edit to ${name}: ${usual} of a whole run, ${slow} at the 95th percentile (${path})`);
}
for (const field of ['heapUsed', 'rss']) {
  const sizes = memory.map((usage) => usage[field] / 2 ** 20);
  const growth = (sizes.at(-1) / sizes[0]).toFixed(2);
  console.log(
    `${field}, last to first: ${growth} (MiB after each ${perRound} edits: ${sizes.map(Math.round).join(' ')})`,
  );
}
