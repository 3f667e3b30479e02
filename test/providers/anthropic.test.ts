import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { builtCli, start } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { apiError, judged, KEY, setFiles, startJudge } from '../support/judge.ts';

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

describe('--batch', () => {
  const STATE = '.evals/record-batches.json';
  const errored = (type, message = 'no') => ({ result: { type: 'errored', error: { error: { type, message } } } });

  /** Interrupts a record run once its batch is under way. */
  async function interrupted() {
    const project = await judged(setFiles(2));
    const controller = new AbortController();
    project.judge.hold = true;
    project.judge.intercept = () => void (project.judge.polls > 0 && controller.abort());
    const run = await project.run('judge record --batch', { signal: controller.signal });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('batch batch_1 is still at the provider') });
    project.judge.hold = false;
    return project;
  }

  test('joins results by id, at half price, and confirms in a second batch', async () => {
    const { json, judge } = await judged(setFiles(2), ({ name, worth }) => (name === 'r02-g1' ? 3 : worth));
    const { code, tier2 } = await json('--tier 2 --batch');
    expect([code, tier2.cost.used, judge.batches.map(({ length }) => length)]).toEqual([1, 0.0054, [4, 2]]);
    expect(tier2.samples.map(({ score }) => score)).toEqual([4, 2, 3, 2]);
  });

  test('picks up an unfinished batch without paying again', async () => {
    const { root, json, judge } = await interrupted();
    expect(readFileSync(join(root, STATE), 'utf8')).not.toContain(KEY);
    expect((await json('judge record --batch --rubric r01')).record.warnings).toEqual([
      expect.stringContaining('picked up batch batch_1'),
    ]);
    expect((await json('judge record --batch')).code).toBe(0);
    expect([judge.batches.length, existsSync(join(root, STATE))]).toEqual([1, false]);
  });

  test('sends again what has been edited since', async () => {
    const { root, json, judge } = await interrupted();
    writeFiles(root, { 'rubrics/r01.md': `${setFiles()['rubrics/r01.md']}More.` });
    expect([(await json('judge record --batch')).code, judge.batches.map(({ length }) => length)]).toEqual([
      0,
      [12, 6],
    ]);
  });

  test.each([
    ['batch_1', 'batch_9'],
    [/(?<="submitted": ")\d{4}/, '2001'],
  ])('starts again when the batch is gone or too old (%s)', async (from, to) => {
    const { root, json, judge } = await interrupted();
    writeFiles(root, { [STATE]: readFileSync(join(root, STATE), 'utf8').replace(from, to) });
    expect([(await json('judge record --batch')).code, judge.batches.length]).toEqual([0, 2]);
  });

  test('a batch that is gone costs no attempt and no tokens, and is not said to be picked up', async () => {
    const { root, json } = await interrupted();
    writeFiles(root, {
      [STATE]: readFileSync(join(root, STATE), 'utf8').replace('batch_1', 'batch_9'),
      'config.json': { judge: { max_attempts: 1 } },
    });
    expect(await json('judge record --batch')).toMatchObject({
      code: 0,
      record: { tokens: { used: 12_000 }, warnings: [expect.stringContaining('batch_9 is no longer at the provider')] },
    });
  });

  test('a log that is no terminal is told of the wait', async () => {
    expect((await (await judged()).run('--tier 2 --batch')).stderr).toMatch(/^Waiting for 2 calls in a batch/);
  });

  test('each batch keeps within the cap', async () => {
    const { json, judge } = await judged(setFiles(3));
    const { record } = await json('judge record --batch --tokens-hard 9000');
    expect([record.stopped.cause, record.tokens.used, judge.batches.map(({ length }) => length)]).toEqual([
      'cap',
      7000,
      [3, 2, 1, 1],
    ]);
  });

  test.each([
    [{ result: { type: 'expired' } }, 0, 2],
    [errored('overloaded_error'), 0, 2],
    [errored('invalid_request_error', 'temperature'), 0, 2],
    [errored('invalid_request_error'), 2, 1],
    [errored('not_found_error'), 2, 1],
    [{ result: { type: 'canceled' } }, 2, 1],
  ])('a first result of %j exits %i after %i batches', async (result, code, batches) => {
    const { json, judge } = await judged(setFiles(), ({ nth }) => (nth === 1 ? result : undefined));
    expect([(await json('--tier 2 --batch')).code, judge.batches.length]).toEqual([code, batches]);
  });

  test.each([
    ['POST', apiError(529), 1, 0],
    ['GET', apiError(500), 1, 0],
    ['POST', apiError(401), 1, 2],
    ['POST', { body: {} }, 1, 2],
    ['GET', apiError(500), 3, 2],
  ])('a %s that meets %j %i times exits %i', async (method, reply, times, code) => {
    const { json, judge } = await judged();
    let left = times;
    judge.intercept = (request) => (request.method === method && left-- > 0 ? reply : undefined);
    expect((await json('--tier 2 --batch')).code).toBe(code);
  });

  test('nothing is submitted when the batch could not be noted', async () => {
    const { run, judge } = await judged({ ...setFiles(), '.evals': 'a file' });
    expect([(await run('--tier 2 --batch')).stderr, judge.batches]).toEqual([
      expect.stringContaining('cannot write .evals/'),
      [],
    ]);
  });
});
