import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { builtCli, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { apiError, judged, KEY, setFiles, startJudge, verdictOf } from '../support/judge.ts';

test("the real process's variables reach no request", async () => {
  const other = await startJudge();
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('ANTHROPIC_API_KEY', 'made-up-other-key');
  vi.stubEnv('ANTHROPIC_BASE_URL', other.url);
  vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'Authorization: Bearer made-up-other-key\nX-Other: 1');
  const { run, judge } = await judged();
  expect((await run('--tier 2', { env: { ANTHROPIC_API_KEY: '' } })).code).toBe(2);
  await run('--tier 2', { env: { ANTHROPIC_CUSTOM_HEADERS: 'X-Team: a:b' } });
  expect([other.calls.length, judge.calls.length]).toEqual([0, 2]);
  expect(judge.calls[0].headers).toMatchObject({ authorization: `Bearer ${KEY}`, 'x-team': 'a:b' });
  expect(JSON.stringify(judge.calls[0].headers)).not.toMatch(/other/);
});

test('without the SDK it is DRY-RUN ONLY', async () => {
  const { root, judge } = await judged();
  const copy = folder();
  cpSync(dirname(builtCli), join(copy, 'dist'), { recursive: true });
  const run = await start(process.execPath, [join(copy, 'dist/skillgate.cjs'), '--tier', '2'], {
    cwd: root,
    env: judge.env,
  });
  expect(run).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('DRY-RUN ONLY: the package @anthropic-ai/sdk is not'),
  });
});

test.each([
  [{ ANTHROPIC_BASE_URL: '127.0.0.1:1' }, 'ANTHROPIC_BASE_URL must start with'],
  [{ ANTHROPIC_BASE_URL: 'http://me:hidden@127.0.0.1:1' }, 'no user name or password'],
  [{ ANTHROPIC_API_KEY: 'hidden\nkey' }, 'holds a line break'],
])('%j is refused without being shown', async (env, message) => {
  const { code, stderr } = await (await judged()).run('--tier 2', { env });
  expect([code, stderr.includes('hidden'), stderr]).toEqual([2, false, expect.stringContaining(message)]);
});

test('a setting that the server refuses is dropped for the rest of the run', async () => {
  const { json } = await judged(
    { ...setFiles(2), 'config.json': { judge: { max_attempts: 1, concurrency: 1 } } },
    ({ body }) => {
      const refused = ['temperature', 'output_config'].find((name) => name in body);
      return refused && apiError(400, `${refused}: not supported`);
    },
  );
  expect(await json('--tier 2')).toMatchObject({ code: 0, tier2: { calls: 6, tokens: { used: 4000 } } });
});

test("a gateway's key in a custom header is sent, and stays out of the report", async () => {
  const { run } = await judged(setFiles(), ({ headers }) =>
    apiError(401, `${headers['x-gateway-auth']} is not for ${headers['x-team']}`),
  );
  const env = { ANTHROPIC_CUSTOM_HEADERS: 'X-Gateway-Auth: Bearer gw-0123456789\nX-Team: platform-tools' };
  expect((await run('--tier 2', { env })).stderr).toContain('HTTP 401: Bearer [key] is not for platform-tools');
});

test.each([
  [{ stop_reason: `bad ${KEY}` }, 'the reply ended with "bad [key]"'],
  [{ stop_reason: `${'x'.repeat(85)}${KEY}` }, `the reply ended with "${'x'.repeat(85)}[key]"`],
  [{ stop_reason: { echo: KEY } }, 'the reply ended with no stop reason'],
  [{ stop_reason: 'refusal', stop_details: { category: KEY } }, 'the judge refused ([key])'],
])('a key in %j stays out of the report', async (reply, reason) => {
  const { json } = await judged(setFiles(), () => reply);
  for (const line of ['--tier 2', '--tier 2 --batch']) {
    const report = await json(line);
    expect(report.tier2.samples[0].reason).toBe(reason);
    expect(JSON.stringify(report)).not.toContain(KEY.slice(0, 10));
  }
});

describe('the temperature', () => {
  /** The API's rule: only the old version takes one, and only from the older models. */
  const asTheApi = ({ body, headers }) =>
    'temperature' in body && (headers['anthropic-version'] !== '2023-06-01' || /-5-\d/.test(body.model))
      ? apiError(400, 'temperature: Extra inputs are not permitted')
      : undefined;

  test.each([
    ['claude-haiku-4-5', 0, '2023-06-01'],
    ['anthropic/claude-sonnet-4.6', 0, '2023-06-01'],
    ['local', 0, '2023-06-01'],
    ['claude-haiku-5-5', 1, '2026-10-21'],
  ])('%s is sampled at %i, and no request fails', async (model, temperature, version) => {
    const { json, run, judge } = await judged(setFiles(), asTheApi);
    const { code, tier2 } = await json(`--tier 2 --model ${model}`);
    expect([code, tier2.calls, tier2.temperatures, tier2.warnings]).toEqual([0, 2, [temperature], []]);
    expect(judge.calls[0].headers['anthropic-version']).toBe(version);
    expect((await run(`--tier 2 --model ${model}`)).stderr).toContain(`via anthropic at temperature ${temperature}`);
  });

  test.each([
    ['taken', undefined, [0]],
    ['refused', apiError(400, 'anthropic-version: "2023-06-01" is not a valid version'), [1]],
  ])('when the old version is %s, one batch is enough', async (_, refusal, temperatures) => {
    const { json, judge } = await judged();
    const versions = [];
    judge.intercept = ({ method, headers }) => {
      if (method === 'POST') versions.push(headers['anthropic-version']);
      return headers['anthropic-version'] === '2023-06-01' ? refusal : undefined;
    };
    const { code, tier2 } = await json('--tier 2 --batch');
    expect([code, judge.batches.length, versions[0], tier2.temperatures]).toEqual([0, 1, '2023-06-01', temperatures]);
  });

  test('a server that has retired the old version gets the new one, and the report says so', async () => {
    const { json } = await judged(setFiles(3), ({ headers }) =>
      headers['anthropic-version'] === '2023-06-01' ? apiError(400, 'anthropic-version: not supported') : undefined,
    );
    expect((await json('--tier 2')).tier2).toMatchObject({
      verdict: 'pass',
      calls: 7,
      temperatures: [1],
      warnings: ['the server refuses the setting "temperature", so it is left out'],
    });
  });

  test("the user's own choice of version stands", async () => {
    const { json, judge } = await judged(setFiles(), asTheApi);
    const { tier2 } = await json('--tier 2', { env: { ANTHROPIC_CUSTOM_HEADERS: 'Anthropic-Version: 2026-10-21' } });
    expect([tier2.calls, tier2.temperatures, judge.calls[0].headers['anthropic-version']]).toEqual([
      2,
      [1],
      '2026-10-21',
    ]);
  });
});

test.each(['', ' --batch'])('a reply that missed its schema is counted and asked for again%s', async (flag) => {
  const { json } = await judged(setFiles(), ({ nth }) =>
    nth === 1 ? { stop_reason: 'schema_enforcement_failed', text: verdictOf(1) } : undefined,
  );
  expect(await json(`--tier 2${flag}`)).toMatchObject({ code: 0, tier2: { calls: 4, tokens: { used: 4000 } } });
});

test('a schema that is too large is left out, and a smaller one is still sent', async () => {
  const small = '### D1: Clarity\n\nIs it clear?\n';
  const { json, judge } = await judged({ ...setFiles(2), 'rubrics/r02.md': small }, ({ body, ids }) =>
    body.output_config && ids.length > 1 ? apiError(400, 'The compiled grammar is too large') : undefined,
  );
  expect((await json('--tier 2 --concurrency 1')).code).toBe(0);
  expect(judge.calls.map(({ body }) => 'output_config' in body)).toEqual([true, false, false, true, true]);
});

test('a spend limit that the user set stops the run', async () => {
  const { json, judge } = await judged(setFiles(5), () =>
    apiError(400, 'You have reached your specified API usage limits.'),
  );
  const { tier2 } = await json('--tier 2');
  expect([judge.calls.length, tier2.stopped.message]).toEqual([1, expect.stringContaining('over its spend limit')]);
});

test.each([
  ['claude-sonnet-5-6', 800, 0.0072],
  ['claude-opus-5-6', 800, 0.0144],
  ['claude-opus-4-6', 800, 0.018],
  ['claude-haiku-5-5', 100_000, 0.0202],
  ['claude-haiku-5-5', 200_000, 0.201],
])('two calls to %s with %i tokens of input cost $%f', async (model, input_tokens, cost) => {
  const { json } = await judged(setFiles(), () => ({ usage: { input_tokens, output_tokens: 200 } }));
  expect((await json(`--tier 2 --model ${model} --tokens-hard 900000`)).tier2.cost.used).toBe(cost);
});

test('a local server that ignores the schema is named as the cause', async () => {
  const { json } = await judged(setFiles(), () => ({ text: 'The tone is polite: 4.' }));
  expect(await json('--tier 2 --model local')).toMatchObject({
    code: 2,
    tier2: { warnings: [expect.stringContaining('ignores the output schema')] },
  });
});
