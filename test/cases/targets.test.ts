import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { never } from '../support/judge.ts';
import {
  COMMAND,
  DATASET,
  echo,
  isRunning,
  jsonl,
  run,
  runSessions,
  session,
  startService,
  withCases,
  withCommand,
} from './support.ts';

const KEY = 'made/up-target-key';
const env = { EVAL_TARGET_API_KEY: KEY };
const posix = process.platform !== 'win32';

test.each([
  [['--target', 'htpp'], 'unknown target "htpp"; use echo, http, command, agent or replay'],
  [['--target', 'http'], 'needs --target-url'],
  [['--target', 'http', '--target-url', 'localhost:80'], 'must start with http://'],
  [['--target', 'command'], 'needs --target-command'],
  [['--target', 'agent', '--plugin-dir', 'gone'], 'does not exist'],
  [[], 'a.jsonl:2: "b" needs a folder, which echo lacks'],
])('%j is refused before the run', async (args, message) => {
  const root = withCases(echo('a'), echo('b', 'x', { fileCreated: 'a' }));
  expect(await run(root, args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

describe('http', () => {
  test('posts the case with the key, and counts tokens only when the reply does not', async () => {
    const service = await startService(({ body: { id } }) => ({
      text: 'hello to you',
      ...(id === 'b' && { inputTokens: 10, outputTokens: 0, turns: 2, cost: 0.5 }),
    }));
    const root = withCases(echo('a'), { ...echo('b'), input: { prompt: 'p', turns: 3 }, maxOutputTokens: 9 });
    const { code, cases } = await run(root, service.flags, { env });
    expect(service.requests.map(({ body, headers }) => [body, headers.authorization])).toEqual([
      [{ id: 'a', prompt: 'hello', turns: 1, maxOutputTokens: 512 }, `Bearer ${KEY}`],
      [{ id: 'b', prompt: 'p', turns: 3, maxOutputTokens: 9 }, `Bearer ${KEY}`],
    ]);
    expect([code, cases.tokens.used, cases.cost, cases.results]).toMatchObject([
      0,
      14,
      0.5,
      [
        { inputTokens: 1, outputTokens: 3, turns: 1 },
        { inputTokens: 10, outputTokens: 0, turns: 2 },
      ],
    ]);
  });

  test('a failure is an error on its case, and the run goes on', async () => {
    const answers = {
      status: (response) => response.writeHead(500).end('broken'),
      html: (response) => response.end('<html>'),
      negative: () => ({ text: 'hello', outputTokens: -5 }),
      dropped: (response) => response.destroy(),
      huge: (response) => response.end('x'.repeat(17 * 1024 * 1024)),
      slow: (response) => void response.write('{'),
      fine: () => ({ text: 'hello' }),
    };
    const service = await startService(({ body, response }) => answers[body.id](response));
    const cases = Object.keys(answers).map((id) => ({ ...echo(id), timeoutSeconds: id === 'slow' ? 0.2 : 30 }));
    expect((await run(withCases(...cases), service.flags)).outcomes).toEqual([
      ['error', 'HTTP 500: broken'],
      ['error', 'the reply is not a JSON object with a "text" string'],
      ['error', '"outputTokens" in the reply is not a whole number of 0 or more'],
      ['error', expect.stringMatching(/^the request to 127\.0\.0\.1:\d+ failed: /)],
      ['error', 'the reply is over 16,777,216 bytes'],
      ['fail', 'timed out after 0.2 s'],
      ['pass'],
    ]);
  });

  test('follows a redirect on its own host, and never to another', async () => {
    const other = await startService();
    const redirects = { own: [307, '/v2'], away: [307, other.url], get: [302, '/v2'], loop: [308, '/'] };
    const service = await startService(({ path, body, response }) => {
      const [status, location] = redirects[body.id];
      return path === '/v2' ? { text: 'hello' } : response.writeHead(status, { location }).end();
    });
    const { outcomes } = await run(withCases(...Object.keys(redirects).map((id) => echo(id))), service.flags, { env });
    expect(outcomes).toEqual([
      ['pass'],
      ['error', `HTTP 307: a redirect to another host (${other.url}) is not followed`],
      ['error', expect.stringContaining('HTTP 302')],
      ['error', 'more than 5 redirects'],
    ]);
    expect(other.requests).toEqual([]);
  });

  test('no part of an echoed key reaches a report or the trace, wherever a text is cut', async () => {
    const service = await startService(({ body: { id, prompt }, response }) => {
      const text = `${'x'.repeat(Number(prompt))}${KEY}`;
      if (id.startsWith('error')) return response.writeHead(401).end(text.replace('/', '\\/'));
      return { text: id.startsWith('json') ? JSON.stringify([text]) : text };
    });
    const cases = ['error', 'json', 'text'].flatMap((kind) =>
      ['0', '90', '290'].map((pad) => echo(kind + pad, pad, { equals: 'a', jsonEquals: 1, notContains: [KEY] })),
    );
    const root = withCases(...cases);
    const { stdout, stderr, outcomes } = await run(root, [...service.flags, '--format', 'console'], { env });
    expect(outcomes[6]).toContain('notContains: the output holds "[key]"');
    expect(stdout + stderr + readFileSync(join(root, '.evals/last-run.jsonl'), 'utf8')).not.toContain('made');
  });

  test('--concurrency bounds the requests under way, and results keep their order', async () => {
    const waiting = [];
    const service = await startService(async () => {
      await new Promise(
        (release) =>
          waiting.push(release) === 3 &&
          waiting
            .splice(0)
            .reverse()
            .map((each) => each()),
      );
      return { text: 'hello' };
    });
    const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
    expect(await run(withCases(...ids.map((id) => echo(id))), [...service.flags, '--concurrency', '3'])).toMatchObject({
      code: 0,
      ids,
    });
  });

  test('a budget abort ends the requests under way', async () => {
    const service = await startService(({ body }) => (body.id === 'a' ? never() : { text: 'hello', cost: 2 }));
    const args = [...service.flags, '--concurrency', '2', '--max-cost', '1', '--min-pass-rate', '0'];
    const { code, cases } = await run(withCases(echo('a'), echo('b'), echo('c')), args);
    expect([code, cases.results.map(({ status }) => status), cases.stopped.message]).toEqual([
      1,
      ['skipped', 'pass', 'skipped'],
      'budget abort: the run cost $2; the cap is $1 (--max-cost)',
    ]);
    expect(service.requests.map(({ body }) => body.id)).not.toContain('c');
  });
});

describe('command', () => {
  test('gets the case without its answers, and its JSON is checked in place of the recorded reply', async () => {
    const given = { id: 'b', user_input: 'hi', planner_proposal: { text: 'recorded' } };
    const root = withCommand(
      'console.log(JSON.stringify(given))',
      echo('a', 'hi', { jsonEquals: { id: 'a', input: { prompt: 'hi' }, prompt: 'hi', maxOutputTokens: 512 } }),
    );
    writeFiles(root, {
      'evals/cases/b.json': [
        { ...given, expected_planner_proposal: { text: 'recorded' }, expected_expected_id: 1, expected_id: 'b' },
      ],
    });
    expect((await run(root, COMMAND)).outcomes).toEqual([
      ['fail', 'expected_expected_id: the output has no field "expected_id"'],
      ['pass'],
    ]);
  });

  test('may print text, a reply with usage, or other JSON', async () => {
    const root = withCommand(
      'console.log(given.prompt)',
      echo('a', 'plain', { equals: 'plain' }),
      echo('b', '{"text": "hi", "outputTokens": 513}', { equals: 'hi' }),
      echo('c', '{"text": "hi", "lang": "en"}', { jsonEquals: { text: 'hi', lang: 'en' } }),
    );
    expect((await run(root, COMMAND)).outcomes).toEqual([
      ['pass'],
      ['fail', 'budget: 513 output tokens; the limit is 512'],
      ['pass'],
    ]);
  });

  test('a non-zero exit is an error, unless the case checks it', async () => {
    const root = withCommand(
      'console.log(given.prompt); console.error("why"); process.exitCode = Number(given.prompt)',
      echo('a', '3'),
      echo('b', '3', { exitSuccess: false }),
      echo('c', '3', { exitSuccess: true }),
      echo('d', '0', { exitSuccess: false }),
      echo('e', '127', { exitSuccess: false }),
    );
    expect((await run(root, COMMAND)).outcomes).toEqual([
      ['error', 'the command exited with code 3: why'],
      ['pass'],
      ['fail', 'exitSuccess: the command exited with code 3: why'],
      ['fail', 'exitSuccess: the target succeeded, and was expected to fail'],
      ['error', 'the command exited with code 127: why'],
    ]);
  });

  test('endless output is an error, and each folder is fresh and then removed', async () => {
    const script = `fs.appendFileSync('folders', process.env.EVAL_CASE_FOLDER + '\\n');
      const more = () => process.stdout.write('x'.repeat(1 << 20), more); more();`;
    const root = withCommand(script, echo('a'), echo('b'));
    expect((await run(root, COMMAND)).outcomes).toEqual(
      Array(2).fill(['error', 'the output is over 16,777,216 bytes']),
    );
    const folders = new Set(readFileSync(join(root, 'folders'), 'utf8').trim().split('\n'));
    expect([...folders].map((path) => existsSync(path))).toEqual([false, false]);
  });

  /** Starts children that ignore SIGTERM and hold the pipes, and writes down their ids. They end after a minute. */
  const family = (detached, then) => `
    const wait = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 60000)';
    const children = ${JSON.stringify(detached)}.map((detached) =>
      require('child_process').spawn(process.execPath, ['-e', wait], { detached, stdio: 'inherit' }));
    fs.writeFileSync('pids', JSON.stringify([process.pid, ...children.map(({ pid }) => pid)]));
    ${then}`;
  const pidsIn = (root) => JSON.parse(readFileSync(join(root, 'pids'), 'utf8'));
  const expectEnded = (root) =>
    vi.waitFor(() => expect(pidsIn(root).filter(isRunning)).toEqual([]), { timeout: 10_000 });

  test('a time-out ends the whole tree, even a child in a group of its own', async () => {
    const root = withCommand(family([false, true], ''), echo('a'));
    expect((await run(root, [...COMMAND, '--timeout-seconds', '4'])).outcomes).toEqual([
      ['fail', 'timed out after 4 s'],
    ]);
    await expectEnded(root);
  });

  test.runIf(posix)('a child that is left running neither holds up the case nor outlives it', async () => {
    const root = withCommand(family([false], 'fs.writeSync(1, "hello"); process.exit(0)'), echo('a'));
    expect((await run(root, COMMAND)).outcomes).toEqual([['pass']]);
    await expectEnded(root);
  });

  test.runIf(posix)('a signal that a parent passes on again does not cost the report', async () => {
    const root = withCommand(family([false], ''), echo('a'));
    const running = spawnCli(['cases', 'run', ...COMMAND, '--format', 'json'], { cwd: root });
    await vi.waitFor(() => pidsIn(root), { timeout: 25_000 });
    for (let echoes = 0; echoes < 10; echoes++) {
      running.child.kill('SIGINT');
      await pause(1);
    }
    expect((await running).report.cases.stopped.cause).toBe('interrupted');
  });

  test.runIf(posix).each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
    '%s ends the whole tree, and gives no verdict',
    async (signal) => {
      const root = withCommand(family([false, true], ''), echo('a'), echo('b'));
      const running = spawnCli(['cases', 'run', ...COMMAND, '--min-pass-rate', '0', '--format', 'json'], { cwd: root });
      await vi.waitFor(() => pidsIn(root), { timeout: 25_000 });
      running.child.kill(signal);
      const { code, report } = await running;
      expect([code, report.cases.counts.skipped, report.cases.stopped.cause]).toEqual([2, 2, 'interrupted']);
      await expectEnded(root);
    },
  );
});

// The real Claude Code is in test/e2e. This one prints the events that the prompt holds.
describe.runIf(posix)('agent', () => {
  const HOST = `#!${process.execPath}
    const fs = require('fs');
    fs.writeFileSync(__dirname + '/seen', JSON.stringify({ args: process.argv.slice(2), key: process.env.EVAL_TARGET_API_KEY }));
    console.log(fs.readFileSync(0, 'utf8'));`;
  const result = {
    type: 'result',
    result: 'done',
    num_turns: 5,
    total_cost_usd: 0.25,
    usage: { input_tokens: 1, output_tokens: 600 },
  };

  async function runAgent(events, more = {}, args = [], files = { '.claude-plugin/plugin.json': { name: 'demo' } }) {
    const root = folder({
      ...files,
      'host.cjs': HOST,
      [DATASET]: jsonl(echo('a', jsonl(...events), { equals: 'done' }, more)),
    });
    const options = { env: { ...env, SKILLGATE_CLAUDE_BIN: join(root, 'host.cjs') } };
    const seen = () => JSON.parse(readFileSync(join(root, 'seen'), 'utf8'));
    return { ...(await run(root, ['--target', 'agent', '--no-sandbox', ...args], options)), root, seen };
  }

  test("has limits of its own, loads the root's plugin, and counts subagents but not cache reads", async () => {
    const usage = { inputTokens: 1, cacheCreationInputTokens: 10, cacheReadInputTokens: 9999, outputTokens: 400 };
    const { cases, root, seen } = await runAgent(
      [{ ...result, modelUsage: { a: usage, b: usage } }],
      { allowedTools: ['Bash(git *)'] },
      ['--max-cost', '2'],
    );
    expect(cases.results).toMatchObject([{ status: 'pass', inputTokens: 22, outputTokens: 800, turns: 5, cost: 0.25 }]);
    expect(seen()).toEqual({
      args: expect.arrayContaining([
        expect.stringMatching(`plugins/0/${basename(root)}$`),
        '--max-turns=25',
        '--max-budget-usd=2',
        '--allowedTools=Bash(git *)',
      ]),
    });
  });

  test.each([
    [[{ type: 'system' }], 'with no result'],
    [[{ ...result, is_error: true }], 'Claude Code: done'],
    [[{ ...result, num_turns: 0 }], 'before it asked the model'],
    [[{ subtype: 'init', plugin_errors: [{ message: 'bad hook' }] }, result], 'bad hook'],
  ])('a session that went wrong is an error (%#)', async (events, message) => {
    expect((await runAgent(events)).outcomes).toEqual([['error', expect.stringContaining(message)]]);
  });

  test('each session may spend only what is left under the cost cap', async () => {
    const more = {
      '.claude-plugin/plugin.json': { name: 'demo' },
      'evals/datasets/b.jsonl': jsonl(echo('b', jsonl(result), { equals: 'done' })),
    };
    expect((await runAgent([result], {}, ['--max-cost', '2'], more)).seen().args).toContain('--max-budget-usd=1.75');
  });

  test('warns when there is no plugin, and says when there is no Claude Code', async () => {
    expect((await runAgent([result], {}, [], {})).cases.warnings).toEqual([expect.stringContaining('no plugin')]);
    const options = { env: { SKILLGATE_CLAUDE_BIN: join(folder(), 'claude') } };
    const { outcomes } = await run(withCases(echo('a')), ['--target', 'agent', '--no-sandbox'], options);
    expect(outcomes).toEqual([['error', expect.stringMatching(/^cannot run .*claude: ENOENT; install Claude Code/)]]);
  });
});

test('a flag that sets a target up names it, but a variable alone is refused', async () => {
  const { url, requests } = await startService();
  const root = withCases(echo('a'));
  const targetOf = async (...args) => (await run(root, args, { env: { EVAL_TARGET: 'echo' } })).cases.results[0].target;
  expect([
    await targetOf('--target-url', url),
    await targetOf('--target-command', 'echo hello'),
    await targetOf('--target-url', url, '--target', 'echo'),
    requests.length,
  ]).toEqual(['http', 'command', 'echo', 1]);
  expect(await run(folder({ [DATASET]: jsonl(echo('a')) }), [], { env: { EVAL_TARGET_URL: url } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('add --target http'),
  });
});

test('a service that hangs up is described in words', async () => {
  const { flags } = await startService(({ response }) => void response.destroy());
  expect((await run(withCases(echo('a')), flags)).outcomes).toEqual([
    ['error', expect.stringMatching(/failed: (other side closed|ECONNRESET)$/)],
  ]);
});

test('the http target goes through the proxy that the environment names', async () => {
  const [service, proxy] = [await startService(), await startService()];
  const { outcomes } = await run(withCases(echo('a')), service.flags, { env: { HTTP_PROXY: proxy.url } });
  expect([outcomes, service.requests, proxy.requests[0].path]).toEqual([[['pass']], [], `${service.url}/`]);
});

test('a proxy that cannot be used is refused before any case is sent', async () => {
  const service = await startService();
  const result = await run(withCases(echo('a')), service.flags, { env: { HTTP_PROXY: 'ftp://127.0.0.1:9' } });
  expect([result.code, result.stderr, service.requests]).toEqual([
    2,
    expect.stringContaining('HTTP_PROXY must be a URL'),
    [],
  ]);
});

test.runIf(posix)('the agent loads a deep plugin, and none that is ignored or a fixture', async () => {
  const places = ['teams/legal/kit', 'imported/other', 'test/fixtures/sample'];
  const root = folder({
    ...Object.fromEntries(places.map((at) => [`${at}/.claude-plugin/plugin.json`, { name: at.split('/').at(-1) }])),
    'config.json': { ignore: ['imported'] },
    [DATASET]: jsonl(echo('a', 'go', { contains: ['done'] })),
  });
  const { args } = (await runSessions(root, { go: session() })).seen();
  expect(args.filter((_, i) => args[i - 1] === '--plugin-dir')).toEqual([expect.stringMatching(/plugins.0.kit$/)]);
});
