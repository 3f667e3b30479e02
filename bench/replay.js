// Times a replayed case against one `claude -p` run of the same session, whose model is a stand-in on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { json, text } from 'node:stream/consumers';

const ROUNDS = Number(process.argv[2] ?? 5);
const CASES = 10;
const GOAL = 1.5;
const skillgate = resolve(import.meta.dirname, '..', 'dist', 'skillgate.cjs');
const host = `../test/host/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`;
const claude = resolve(import.meta.dirname, host);

const root = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));
const plugin = join(root, 'plugin');
const ids = Array.from({ length: CASES }, (_, i) => `c${i}`);
const caseOf = (id) => ({ id, input: { prompt: 'Ship it.' }, expect: { fileContains: { 'tag.txt': 'v1' } } });
const guard = { type: 'command', command: `if grep -q 'git push'; then exit 2; fi` };
const FILES = {
  '.claude-plugin/plugin.json': JSON.stringify({ name: 'demo' }),
  'skills/ship/SKILL.md': '---\ndescription: Ships.\nallowed-tools: Bash(sh *)\n---\nRun ship.sh with the tag.\n',
  'skills/ship/ship.sh': 'echo "$1" > tag.txt; echo "shipped $1"\n',
  'hooks/hooks.json': JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] } }),
  'evals/datasets/ship.jsonl': ids.map((id) => JSON.stringify(caseOf(id))).join('\n'),
};

/** Uses the skill, runs its script, and says that it is done. */
const standIn = createServer(async (request, response) => {
  const { model, messages } = await json(request);
  const [, folder] = /for this skill: (.*?)\\n/.exec(JSON.stringify(messages)) ?? [];
  const turn = messages.filter(({ role }) => role === 'assistant').length;
  const [name, input] =
    [
      ['Skill', { skill: 'demo:ship' }],
      ['Bash', { command: `sh ${folder}/ship.sh v1` }],
    ][turn] ?? [];
  const [block, delta] = name
    ? [
        { type: 'tool_use', id: `t${turn}`, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'Done.' },
      ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  const events = [
    { type: 'message_start', message: { id: `m${turn}`, role: 'assistant', model, content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
  response.setHeader('content-type', 'text/event-stream');
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
});
await once(standIn.listen(0, '127.0.0.1'), 'listening');

/** In seconds, with a new home. `proof` is what a run that did the work prints. */
async function time(program, args, cwd, proof) {
  const env = {
    PATH: process.env.PATH,
    HOME: mkdtempSync(join(root, 'home-')),
    SKILLGATE_CLAUDE_BIN: claude,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${standIn.address().port}`,
    ANTHROPIC_API_KEY: 'made-up-key',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  const started = performance.now();
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const printed = (await Promise.all([text(child.stdout), text(child.stderr)])).join('');
  if (!printed.includes(proof)) throw new Error(printed);
  return (performance.now() - started) / 1000;
}

const cases = (args, proof) => time(process.execPath, [skillgate, 'cases', 'run', ...args], plugin, proof);
const BARE = [
  '-p',
  'Ship it.',
  '--output-format=stream-json',
  '--verbose',
  '--allowedTools=Skill',
  `--plugin-dir=${plugin}`,
];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

try {
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(plugin, path)), { recursive: true });
    writeFileSync(join(plugin, path), content);
  }
  await cases(['--target', 'agent', '--record'], `${CASES} recorded`);
  const rounds = [];
  while (rounds.length < ROUNDS)
    rounds.push({
      bare: await time(claude, BARE, mkdtempSync(join(root, 'project-')), 'shipped v1'),
      alone: await cases(['--target', 'replay', '--case', ids[0]], '1 passed'),
      each: (await cases(['--target', 'replay'], `${CASES} passed`)) / CASES,
    });
  const [alone, each] = ['alone', 'each'].map((key) => median(rounds.map((round) => round[key] / round.bare)));
  const met = Math.max(alone, each) <= GOAL;
  console.log(
    `claude -p takes ${median(rounds.map(({ bare }) => bare)).toFixed(2)} s; a replayed case takes ${each.toFixed(2)} times as long in a run of ${CASES}, and ${alone.toFixed(2)} times alone; goal ${met ? 'met' : 'MISSED'}`,
  );
  if (!met) process.exitCode = 1;
} finally {
  standIn.close();
  rmSync(root, { recursive: true, force: true });
}
