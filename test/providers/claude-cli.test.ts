import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder } from '../support/folder.ts';
import { judged, KEY, setFiles, verdictOf } from '../support/judge.ts';

// The events are those of the real program, which test/e2e/claude-cli.test.ts runs.
async function score(body, config = {}, variables = {}, model = 'haiku') {
  const bin = folder({ claude: `#!/usr/bin/env node\nif (process.argv[2] !== '--version') { ${body} }\n` });
  const { json } = await judged({
    ...setFiles(),
    'work.md': 'Work.',
    'config.json': { judge: { max_attempts: 1, ...config } },
  });
  const env = { ...variables, SKILLGATE_CLAUDE_BIN: join(bin, 'claude') };
  return (await json(`judge score work.md --rubric r01 --provider claude-cli --model ${model}`, { env })).score;
}

const prints = (assistant, result) =>
  `console.log(${JSON.stringify(
    [
      { type: 'assistant', ...assistant },
      { type: 'result', ...result },
    ]
      .map((event) => JSON.stringify(event))
      .join('\n'),
  )})`;

describe.skipIf(process.platform === 'win32')('with a stand-in program', () => {
  test.each([
    [{}, 'haiku', 'claude-haiku-4-5 0'],
    [{ CLAUDE_CODE_USE_BEDROCK: '0' }, 'haiku', 'claude-haiku-4-5 0'],
    [{ CLAUDE_CODE_USE_BEDROCK: '1' }, 'haiku', 'claude-haiku-4-5-20251001 0'],
    [{ CLAUDE_CODE_USE_VERTEX: 'true' }, 'haiku', 'claude-haiku-4-5-20251001 0'],
    [{}, 'us.anthropic.claude-haiku-4-5-20251001-v1:0', 'us.anthropic.claude-haiku-4-5-20251001-v1:0 0'],
    [{}, 'claude-haiku-4-5@20251001', 'claude-haiku-4-5@20251001 0'],
    [{}, 'us.anthropic.claude-haiku-5-5', 'us.anthropic.claude-haiku-5-5 undefined'],
  ])('with %j, %s is asked for with its id and room to think: %s', async (variables, model, expected) => {
    const body = `console.error(process.argv.find((each) => each.startsWith('--model=')), process.env.MAX_THINKING_TOKENS)`;
    expect((await score(body, {}, variables, model)).reason).toBe(`Claude Code gave no result: --model=${expected}`);
  });

  test('a result is scored', async () => {
    const result = {
      result: verdictOf(4),
      usage: { input_tokens: 5, cache_creation_input_tokens: 90, output_tokens: 5 },
    };
    expect(await score(prints({ message: { model: 'snapshot' } }, result))).toMatchObject({
      status: 'pass',
      provider: 'claude-cli',
      answeredBy: ['snapshot'],
      temperatures: [1],
      tokens: { used: 100 },
    });
  });

  test.each([
    [prints({}, { is_error: true, stop_reason: 'refusal' }), 'refused', undefined],
    [prints({ error: 'max_output_tokens' }, { is_error: true }), 'cut off', undefined],
    [prints({}, { is_error: true, result: 'Connection error' }), 'Claude Code: Connection error', undefined],
    [prints({}, { is_error: true, api_error_status: 401, result: KEY }), 'sign-in (HTTP 401: [key])', 'provider'],
    [
      prints({ error: 'authentication_failed' }, { is_error: true, result: 'Not logged in' }),
      'Not logged in',
      'provider',
    ],
    ["console.error('unknown option')", 'gave no result: unknown option', 'provider'],
  ])('%s is an error', async (body, reason, cause) => {
    const report = await score(body);
    expect([report.status, report.reason, report.stopped?.cause]).toEqual([
      'error',
      expect.stringContaining(reason),
      cause,
    ]);
  });

  test('variables that sign in are passed on, and preferences are not', async () => {
    const env = {
      ANTHROPIC_AUTH_TOKEN: 'token-from-settings',
      AWS_PROFILE: 'work',
      CLAUDE_CODE_USE_BEDROCK: '1',
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: '64000',
      CLAUDE_CODE_EFFORT_LEVEL: 'max',
    };
    const HOME = folder({ '.claude/settings.json': { env } });
    const echo = `console.error(${JSON.stringify(Object.keys(env))}.map((name) => process.env[name]).join())`;
    expect((await score(echo, {}, { HOME })).reason).toBe('Claude Code gave no result: [key],work,1,1200,');
  });

  test('one that hangs times out', async () => {
    expect((await score('setInterval(() => {}, 1000)', { timeout_seconds: 0.2 })).reason).toContain('timed out');
  });
});

test('without Claude Code it is DRY-RUN ONLY', async () => {
  const run = await (await judged()).run('--tier 2 --provider claude-cli', { env: { PATH: folder() } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('DRY-RUN ONLY: cannot run claude: ENOENT') });
});
