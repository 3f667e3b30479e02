import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { apiError, judged, KEY, setFiles, verdictOf } from '../support/judge.ts';

const LINE = '--tier 2 --provider openai --model local';

test('a local server needs no key, and is never sent the Anthropic one', async () => {
  const { json, judge } = await judged(setFiles(), ({ worth }) => ({
    text: `\`\`\`json\n${verdictOf(worth)}\n\`\`\``,
    model: 'local:q4',
  }));
  const { code, tier2 } = await json(LINE);
  expect([code, tier2.cost, judge.calls[0].headers.authorization]).toEqual([0, undefined, undefined]);
  expect(tier2).toMatchObject({ provider: 'openai', model: 'local', answeredBy: ['local:q4'], tokens: { used: 2000 } });
  expect(judge.calls[0].body).toMatchObject({
    temperature: 0,
    response_format: { type: 'json_schema' },
    max_tokens: 5200,
  });
});

test('each setting that the server refuses is dropped', async () => {
  const refusals = {
    max_tokens: "use 'max_completion_tokens' instead",
    temperature: 'temperature must be 1',
    response_format: 'no response_format',
  };
  const { json, judge } = await judged(setFiles(), ({ body }) => {
    const name = Object.keys(refusals).find((each) => each in body);
    return name && apiError(400, refusals[name]);
  });
  expect((await json(LINE)).code).toBe(0);
  expect(Object.keys(judge.calls.at(-1).body)).toEqual(['model', 'messages', 'max_completion_tokens']);
});

test.each([
  [{ finish_reason: 'length' }, 'cut off'],
  [{ finish_reason: 'content_filter' }, 'refused'],
  [{ choices: [{ message: { content: null, refusal: 'No.' } }] }, 'refused'],
  [{ status: 200, body: `<html>${KEY}` }, /not with a chat completion: "<html>\[key]"/],
  [apiError(401, `Incorrect key ${KEY}`), 'check OPENAI_API_KEY'],
  [apiError(400, 'The model `local` does not exist'), 'unknown model "local"'],
  [{ status: 429, body: { error: { message: 'Check your plan.', code: 'insufficient_quota' } } }, 'out of credit'],
  [apiError(429, 'Request too large for local'), /^HTTP 429: Request too large/],
  [apiError(500), '3 attempts'],
])('%j is an error', async (reply, reason) => {
  const { json, judge } = await judged(setFiles(), () => reply);
  const report = await json(LINE, { env: { OPENAI_API_KEY: KEY } });
  expect([report.code, report.tier2.samples[0].reason]).toEqual([2, expect.stringMatching(reason)]);
  expect(judge.calls[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(JSON.stringify(report)).not.toContain(KEY);
});

test('a server that is not running is named', async () => {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  await new Promise((resolve) => server.close(resolve));
  const { json } = await judged({ ...setFiles(), 'config.json': { judge: { max_attempts: 1 } } });
  const { tier2 } = await json(LINE, { env: { OPENAI_BASE_URL: url } });
  expect(tier2.samples[0].reason).toBe(`cannot reach ${url}: ECONNREFUSED (1 attempt)`);
});

test.each([
  [LINE, 'DRY-RUN ONLY: neither OPENAI_API_KEY nor OPENAI_BASE_URL is set'],
  ['--tier 2 --provider openai', 'has no default model'],
])('%s with no set-up makes no request', async (line, message) => {
  const run = await (await judged()).run(line, { env: { OPENAI_BASE_URL: '' } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.each([
  ['o3-mini', ['max_completion_tokens'], 'default'],
  ['gpt-5-2025-08-07', ['max_completion_tokens'], 'default'],
  ['gpt-4.1', ['max_tokens', 'temperature'], 0],
  ['anthropic/claude-opus-5.5', ['max_tokens'], 1],
])('%s is sent nothing that it is known to refuse', async (model, fields, temperature) => {
  const { json, judge } = await judged();
  expect((await json(`--tier 2 --provider openai --model ${model}`)).tier2.temperatures).toEqual([temperature]);
  expect(Object.keys(judge.calls[0].body)).toEqual(['model', 'messages', ...fields, 'response_format']);
});

test('a key that the server echoes with escapes stays out of the report', async () => {
  const body = JSON.stringify({ model: KEY, choices: [{ message: { content: KEY } }] }).replaceAll('-', '\\u002d');
  const { json } = await judged(setFiles(), () => ({ status: 200, body }));
  expect(JSON.stringify(await json(LINE, { env: { OPENAI_API_KEY: KEY } }))).not.toContain(KEY);
});

test.each([
  ['OPENAI_BASE_URL', '/v1/', LINE, '/v1/chat/completions'],
  ['ANTHROPIC_BASE_URL', '/', '--tier 2', '/v1/messages'],
])('the query of %s goes with each request, and a key in it is hidden', async (variable, base, line, path) => {
  const { run, judge } = await judged();
  const query = '?api-version=2026-01&key=made-up-query-key';
  const urls = [];
  judge.intercept = ({ url }) => (urls.push(url), apiError(401, `refused ${url}`));
  const { stderr } = await run(line, { env: { [variable]: judge.url + base + query } });
  expect(urls).toEqual([path + query]);
  expect(stderr).toContain('key=[key]');
});
