import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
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

export const withCases = (...cases) => folder({ [DATASET]: jsonl(...cases) });

/** `cases run`, with each result as `[status, ...failures]` in `outcomes`. */
export async function run(cwd, args = [], options = {}) {
  const result = await cli(['cases', 'run', ...args, '--format', 'json'], { cwd, ...options });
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
