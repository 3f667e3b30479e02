import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { claudeBinary, hostEnv, promptOf, startModel } from '../support/host.ts';
import { apiError, readPrompt, sampleText, setFiles, startJudge, verdictOf } from '../support/judge.ts';

const run = (cwd, url, env = {}) =>
  spawnCli(['--tier', '2', '--provider', 'claude-cli', '--format', 'json'], {
    cwd,
    env: { ...hostEnv(url), SKILLGATE_CLAUDE_BIN: claudeBinary ?? 'not-installed', ...env },
  });

test('the real Claude Code judges with no tools, hooks, skills, memory or mentioned files', async () => {
  const model = await startModel((request) => [{ type: 'text', text: verdictOf(readPrompt(promptOf(request)).worth) }]);
  const home = folder({
    '.claude/CLAUDE.md': 'CANARY in user memory',
    '.claude/skills/ship/SKILL.md': '---\ndescription: CANARY in a skill\n---\nShip.\n',
    'private.txt': 'CANARY in a file',
  });
  const hook = { type: 'command', command: `touch "${join(home, 'hook-ran')}"` };
  writeFiles(home, { '.claude/settings.json': { hooks: { SessionStart: [{ hooks: [hook] }] } } });
  const root = folder({
    ...setFiles(),
    'CLAUDE.md': 'CANARY in project memory',
    'calibration/r01/good/g1.score-4.0.md': `${sampleText('g1', 4)}See @${join(home, 'private.txt')} too.\n`,
  });

  // CLAUDECODE is set when the run comes from /eval.
  const { code, report } = await run(root, model.url, { HOME: home, CLAUDECODE: '1' });
  expect([code, report.tier2]).toMatchObject([
    0,
    { provider: 'claude-cli', counts: { pass: 2 }, tokens: { used: 240 } },
  ]);
  expect(model.requests).toMatchObject(Array(2).fill({ model: 'claude-haiku-4-5', tools: [], max_tokens: 1200 }));
  expect(JSON.stringify(model.requests)).not.toContain('CANARY');
  expect(existsSync(join(home, 'hook-ran'))).toBe(false);
});

test("the user's settings give the sign-in and nothing else", async () => {
  const model = await startModel((request) => [{ type: 'text', text: verdictOf(readPrompt(promptOf(request)).worth) }]);
  const settings = {
    apiKeyHelper: 'echo "$FOR_HELPER"',
    language: 'CANARY',
    alwaysThinkingEnabled: true,
    env: {
      ANTHROPIC_BASE_URL: model.url,
      FOR_HELPER: 'made-up-key',
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: '64000',
      MAX_THINKING_TOKENS: '32000',
    },
  };
  const { code } = await run(folder(setFiles()), (await startModel()).url, {
    HOME: folder({ '.claude/settings.json': settings }),
    ANTHROPIC_API_KEY: '',
    CLAUDE_CODE_EXTRA_BODY: '{"stop_sequences":["CANARY"]}',
  });
  expect([code, model.requests.map(({ max_tokens }) => max_tokens)]).toEqual([0, [1200, 1200]]);
  expect(JSON.stringify(model.requests)).not.toMatch(/CANARY|budget_tokens/);
});

test.each([
  [401, {}, 'authentication failed'],
  [404, {}, 'unknown model "claude-haiku-4-5"'],
  [401, { ANTHROPIC_API_KEY: '' }, 'Not logged in'],
])('a %i with %j stops the run and names the cause', async (status, env, message) => {
  const server = await startJudge();
  server.intercept = () => apiError(status);
  const { code, report } = await run(folder(setFiles(3)), server.url, env);
  expect([code, report.tier2]).toMatchObject([2, { calls: 1, stopped: { message: expect.stringContaining(message) } }]);
});
