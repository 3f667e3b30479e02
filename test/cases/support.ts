import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';

export const DATASET = 'evals/datasets/a.jsonl';

export const jsonl = (...cases) => cases.map((each) => `${JSON.stringify(each)}\n`).join('');

/** A case that the echo target passes, unless `expect` says otherwise. */
export const echo = (id, prompt = 'hello', expect = { contains: [prompt] }, more = {}) => ({
  id,
  input: { prompt },
  expect,
  ...more,
});

export const withCases = (...cases) =>
  folder({ [DATASET]: jsonl(...cases), 'config.json': { cases: { target: 'echo' } } });

/** `cases run`, with each result as `[status, ...failures]` in `outcomes`. */
export async function run(cwd, args = [], options = {}) {
  const result = await cli(['cases', 'run', '--no-sandbox', ...args, '--format', 'json'], { cwd, ...options });
  const cases = result.stdout ? result.report.cases : undefined;
  const outcomes = cases?.results.map(({ status, failures }) => [status, ...failures]);
  return { ...result, cases, outcomes, ids: cases?.results.map(({ id }) => id) };
}

/** The flags for a command target that runs `target.cjs` in the root. */
export const COMMAND = ['--target', 'command', '--target-command', `"${process.execPath}" target.cjs`];

/** A root whose command target runs `script`, with the case in `given`. */
export const withCommand = (script, ...cases) =>
  folder({
    [DATASET]: jsonl(...cases),
    'target.cjs': `const fs = require('fs'); const given = JSON.parse(fs.readFileSync(0, 'utf8'));\n${script}`,
  });

/** The events of a session in which the model makes these calls, each `[name, input, more of its result]`. */
export const session = (calls = [], { init = {}, result = {} } = {}) =>
  jsonl(
    { type: 'system', subtype: 'init', ...init },
    ...calls.flatMap(([name, input, more], i) => [
      {
        type: 'assistant',
        message: {
          id: `m${i}`,
          model: 'claude-haiku-4-5',
          usage: { input_tokens: 100, output_tokens: 20 },
          content: [{ type: 'tool_use', id: `t${i}`, name, input }],
        },
      },
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: `t${i}`, content: 'ok', ...more }] } },
    ]),
    ...(result ? [{ type: 'result', result: 'done', num_turns: 1, ...result }] : []),
  );

/**
 * Runs the agent target on a stand-in for Claude Code. For each prompt, by its first line, it prints the next of that
 * prompt's sessions, and hangs after one with no result. It lists the skills that it finds in its plugin folders.
 */
export async function runSessions(root, sessions, args = [], env = {}) {
  const host = folder({
    'sessions.json': sessions,
    'host.cjs': `#!${process.execPath}
      const fs = require('fs'), { basename } = require('path');
      const prompt = fs.readFileSync(0, 'utf8'), key = prompt.split('\\n')[0], args = process.argv.slice(2);
      const all = JSON.parse(fs.readFileSync(__dirname + '/sessions.json', 'utf8'));
      if (!(key in all)) process.exit(1);
      const [text, ...later] = [all[key]].flat();
      fs.writeFileSync(__dirname + '/sessions.json', JSON.stringify({ ...all, [key]: later.length ? later : text }));
      const files = fs.readdirSync('.', { recursive: true });
      fs.writeFileSync(__dirname + '/seen.json', JSON.stringify({ prompt, args, files, env: process.env }));
      const plugins = args.filter((_, i) => args[i - 1] === '--plugin-dir').map((path) => ({ path, name: 'demo' }));
      const skills = plugins.flatMap(({ path }) => fs.existsSync(path + '/skills') ? fs.readdirSync(path + '/skills') : basename(path));
      const init = { plugins, skills: ['simplify', ...skills.map((name) => 'demo:' + name)] };
      console.log(text.replace(/.*/, (line) => JSON.stringify({ ...init, ...JSON.parse(line) })));
      if (!text.includes('"type":"result"')) setInterval(() => {}, 1000);`,
  });
  const options = { env: { SKILLGATE_CLAUDE_BIN: join(host, 'host.cjs'), ...env } };
  const result = await run(root, ['--target', 'agent', '--no-sandbox', ...args], options);
  return { ...result, seen: () => JSON.parse(readFileSync(join(host, 'seen.json'), 'utf8')) };
}

export const skillText = (name, more = '') =>
  `---\nname: ${name}\ndescription: Does the ${name} job.\n${more}---\nDo ${name}.\n`;

export const PLUGIN = {
  '.claude-plugin/plugin.json': { name: 'demo' },
  'skills/greet/SKILL.md': skillText('greet'),
  'skills/leave/SKILL.md': skillText('leave'),
};

/** A loopback service. `answer` gives the reply's JSON, or else uses `response` and gives nothing. */
export async function startService(answer = ({ body }) => ({ text: body.prompt })) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const call = { path: request.url, headers: request.headers, body: await json(request) };
    requests.push(call);
    const reply = await answer({ ...call, response });
    if (reply && reply !== response) response.end(JSON.stringify(reply));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests, flags: ['--target', 'http', '--target-url', url] };
}

/** A container with no init leaves an ended orphan as a zombie, which still takes signals. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
