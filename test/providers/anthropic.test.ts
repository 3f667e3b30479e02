import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { builtCli, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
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
