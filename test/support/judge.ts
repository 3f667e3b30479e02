import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { cli } from './cli.ts';
import { folder } from './folder.ts';

export const KEY = 'sk-made-up-0123456789';

const NAMES = ['Clarity', 'Accuracy', 'Scope', 'Evidence', 'Tone'];

export const rubricText = (title, scoring = '- **Pass threshold:** 3.5') =>
  `# ${title}\n\n${NAMES.map((name, i) => `### Dimension ${i + 1}: ${name}\n\n- **Level 1:** Poor.\n- **Level 5:** Fine.\n`).join('\n')}\n## Scoring\n\n${scoring}\n`;

/** A sample that the stand-in judge scores at `worth`. */
export const sampleText = (name, worth) => `The work called ${name}, made to be worth ${worth}.\n`;

/** Rubrics r01, r02 and so on, each with good samples g1… labelled from 4.0 and bad samples b1… from 2.0. */
export function setFiles(rubrics = 1, perSide = 1) {
  const files = {};
  for (let r = 1; r <= rubrics; r++) {
    const name = `r${String(r).padStart(2, '0')}`;
    files[`rubrics/${name}.md`] = rubricText(name);
    for (let s = 1; s <= perSide; s++) {
      for (const [kind, base] of Object.entries({ good: 4, bad: 2 })) {
        const label = (base + (s - 1) * 0.2).toFixed(1);
        files[`calibration/${name}/${kind}/${kind[0]}${s}.score-${label}.md`] = sampleText(
          `${name}-${kind[0]}${s}`,
          label,
        );
      }
    }
  }
  return files;
}

/** A verdict of whole levels whose mean is as near to `score` as they allow. */
export function verdictOf(score, ids = NAMES.map((_, i) => `D${i + 1}`)) {
  const total = Math.round(Math.min(5, Math.max(1, score)) * ids.length);
  const levels = ids.map((id, i) => [
    id,
    { reason: `because of ${id}`, score: Math.floor((total + ids.length - 1 - i) / ids.length) },
  ]);
  return JSON.stringify(Object.fromEntries(levels));
}

/** What a stand-in needs to know of a prompt. */
export function readPrompt(prompt) {
  const work = /<(work-\w+)>\n([^]*)\n<\/\1>/.exec(prompt)[2];
  const [, name, worth] = /called (\S+), made to be worth (\d(?:\.\d+)?)/.exec(work) ?? [];
  return { work, name, worth: Number(worth), ids: /exactly the keys (.*?)\. Each/.exec(prompt)[1].split(', ') };
}

export const apiError = (status, message = 'no', headers = {}) => ({
  status,
  headers: { 'retry-after-ms': '1', ...headers },
  body: { type: 'error', error: { type: 'api_error', message } },
});

export const never = () => new Promise(() => {});

/**
 * A loopback stand-in for the Messages, Message Batches and Chat Completions APIs. It is no model: it gives each sample
 * the score that the sample names. `answer(call)` may give another score, `{ text, ...fields of the reply }`, or a raw
 * `{ status, headers, body }`. `call.nth` counts the calls on that sample, from 1. Set `hold` to keep batches running.
 */
export async function startJudge(answer = ({ worth }) => worth) {
  const judge = { answer, calls: [], batches: [], hold: false, polls: 0, intercept: () => undefined };

  async function reply(body, headers, response) {
    const seen = readPrompt(body.messages.at(-1).content);
    const nth = judge.calls.filter(({ work }) => work === seen.work).length + 1;
    const call = { ...seen, nth, body, headers, response };
    judge.calls.push(call);
    const given = (await judge.answer(call)) ?? seen.worth;
    return typeof given === 'number'
      ? { text: verdictOf(given, seen.ids) }
      : { text: verdictOf(seen.worth, seen.ids), ...given };
  }
  const message = (model, { text, ...fields }) => ({
    type: 'message',
    model,
    content: [{ type: 'text', text }],
    stop_reason: 'end_turn',
    usage: { input_tokens: 800, output_tokens: 200 },
    ...fields,
  });
  const completion = (model, { text, finish_reason = 'stop', ...fields }) => ({
    model,
    choices: [{ message: { content: text }, finish_reason }],
    usage: { prompt_tokens: 800, completion_tokens: 200 },
    ...fields,
  });

  async function route({ url, method, headers }, body, response) {
    const path = url.split('?')[0];
    const shape = { '/v1/messages': message, '/v1/chat/completions': completion }[path];
    if (shape) {
      const given = await reply(body, headers, response);
      return given.status ? given : { body: shape(body.model, given) };
    }
    if (method === 'POST') return { body: { id: `batch_${judge.batches.push(body.requests)}` } };
    const [, number, results] = /batch_(\d+)(\/results)?$/.exec(path);
    const requests = judge.batches[number - 1];
    if (!requests) return apiError(404);
    if (!results) {
      judge.polls++;
      const status = judge.hold ? 'in_progress' : 'ended';
      return { body: { id: `batch_${number}`, processing_status: status, results_url: `${judge.url}${path}/results` } };
    }
    const lines = [];
    for (const { custom_id, params } of requests.toReversed()) {
      const given = await reply(params, headers);
      lines.push(
        JSON.stringify({
          custom_id,
          result: given.result ?? { type: 'succeeded', message: message(params.model, given) },
        }),
      );
    }
    return { body: lines.join('\n') };
  }

  const server = createServer(async (request, response) => {
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    const {
      status = 200,
      headers,
      body,
    } = judge.intercept(request) ?? (await route(request, sent && JSON.parse(sent), response));
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  judge.url = `http://127.0.0.1:${server.address().port}`;
  judge.env = { ANTHROPIC_BASE_URL: judge.url, ANTHROPIC_API_KEY: KEY, OPENAI_BASE_URL: `${judge.url}/v1` };
  return judge;
}

/** A project with a stand-in judge. `run` takes a command line; `json` adds `--format json` and gives the report too. */
export async function judged(files = setFiles(), answer = undefined) {
  const root = folder(files);
  const judge = await startJudge(answer);
  const run = (line, options = {}) =>
    cli(line.split(' '), { cwd: root, ...options, env: { ...judge.env, ...options.env } });
  const json = async (line, options) => {
    const { code, stdout, stderr } = await run(`${line} --format json`, options);
    return { code, stderr, ...(stdout && JSON.parse(stdout)) };
  };
  return { root, judge, run, json };
}
