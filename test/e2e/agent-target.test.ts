import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonl } from '../cases/support.ts';
import { resultsOf as toolResults, say, use } from '../support/agent.ts';
import { projectRoot, spawnCli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { claudeBinary, hostEnv, promptOf, startModel } from '../support/host.ts';
import { apiError, startJudge } from '../support/judge.ts';

const STARTER = join(projectRoot, 'evals/agent/starter.jsonl');

const PLUGIN = {
  '.claude-plugin/plugin.json': { name: 'demo' },
  'skills/greet/SKILL.md': '---\nname: greet\ndescription: Greets with CANARY.\n---\nGreet $ARGUMENTS warmly.\n',
};

const run = (cwd, url, args = [], env = {}) =>
  spawnCli(['cases', 'run', '--target', 'agent', '--format', 'json', ...args], {
    cwd,
    env: { ...hostEnv(url), SKILLGATE_CLAUDE_BIN: claudeBinary ?? 'not-installed', ...env },
  });

const withCases = (...cases) => folder({ ...PLUGIN, 'evals/datasets/a.jsonl': jsonl(...cases) });
const outcomes = ({ report }) => report.cases.results.map(({ status, failures }) => [status, ...failures]);

/** A script and no model: it makes the tool calls that each starter case needs, and the host carries them out. */
function solve(request) {
  const results = toolResults(request);
  const prompt = promptOf(request);
  const steps = prompt.includes('hello.txt')
    ? [use('Write', { file_path: 'hello.txt', content: 'Hello, world\n' })]
    : prompt.includes('server.ini')
      ? [
          use('Read', { file_path: 'server.ini' }),
          use('Edit', { file_path: 'server.ini', old_string: '8080', new_string: '9090' }),
        ]
      : [use('Grep', { pattern: 'function roundTotal', path: 'src' })];
  return steps[results.length] ?? say(JSON.stringify(results.at(-1).content));
}

test('the starter suite passes when the work is done, with the plugin loaded, and reports cost and turns', async () => {
  const model = await startModel(solve);
  const result = await run(folder(PLUGIN), model.url, [STARTER, '--target-model', 'claude-haiku-4-5']);
  expect(outcomes(result)).toEqual([['pass'], ['pass'], ['pass']]);
  expect(result.code).toBe(0);
  const { results, cost, tokens } = result.report.cases;
  expect(results.map(({ turns }) => turns)).toEqual([2, 3, 2]);
  expect([tokens.used, cost]).toEqual([7 * 120, 0.0014]);
  expect(JSON.stringify(model.requests[0])).toContain('Greets with CANARY');
});

test('the starter suite fails when the agent only says that it is done', async () => {
  const model = await startModel(() => say('Done.'));
  const result = await run(folder(PLUGIN), model.url, [STARTER, '--concurrency', '3']);
  expect([result.code, result.report.cases.counts.fail]).toEqual([1, 3]);
});

test("a prompt can start a skill, and the user's own settings and skills stay out", async () => {
  const model = await startModel();
  const home = folder({ '.claude/skills/own/SKILL.md': '---\ndescription: PRIVATE skill\n---\nGo.\n' });
  const root = withCases({ id: 'a', input: { prompt: '/demo:greet Ada' }, expect: { exitSuccess: true } });
  expect(outcomes(await run(root, model.url, [], { HOME: home }))).toEqual([['pass']]);
  expect(promptOf(model.requests[0])).toContain('Greet Ada warmly');
  expect(JSON.stringify(model.requests)).not.toContain('PRIVATE');
});

test('by default the agent cannot write outside its folder, and allowedTools leaves out other tools', async () => {
  const outside = join(folder(), 'escaped.txt');
  const model = await startModel((request) =>
    toolResults(request).length > 0
      ? say('done')
      : use('Write', { file_path: promptOf(request).includes('GO OUTSIDE') ? outside : 'a.txt', content: 'x' }),
  );
  const root = withCases(
    { id: 'a', input: { prompt: 'GO OUTSIDE' }, expect: { contains: ['done'] } },
    { id: 'b', input: { prompt: 'write' }, allowedTools: ['Read'], expect: { fileCreated: 'a.txt' } },
    { id: 'c', input: { prompt: 'write' }, allowedTools: ['Read', 'Write'], expect: { fileCreated: 'a.txt' } },
  );
  expect(outcomes(await run(root, model.url))).toEqual([
    ['pass'],
    ['fail', 'fileCreated: "a.txt" was not created'],
    ['pass'],
  ]);
  expect(existsSync(outside)).toBe(false);
});

test('an agent that goes on fails at the limit of turns, and is stopped at the cost cap', async () => {
  const model = await startModel(() => use('Read', { file_path: 'a.txt' }));
  const looping = (id) => ({ id, input: { prompt: 'go' }, files: { 'a.txt': 'a' }, expect: { notContains: ['x'] } });
  const root = withCases(looping('a'), looping('b'));
  expect(outcomes(await run(root, model.url, ['--case', 'a', '--max-turns', '2']))).toEqual([
    ['fail', 'budget: 3 turns; the limit is 2', 'the agent was stopped at the limit of turns'],
  ]);
  const { code, report } = await run(root, model.url, ['--max-cost', '0.0005', '--target-model', 'claude-haiku-4-5']);
  expect([code, report.cases]).toMatchObject([
    1,
    { stopped: { cause: 'cap' }, cost: 0.0006, counts: { pass: 0, skipped: 1 } },
  ]);
});

test('what a run used before its time-out counts against the budget', async () => {
  const model = await startModel((request) =>
    toolResults(request).length < 2 ? use('Glob', { pattern: '*' }) : new Promise(() => {}),
  );
  const waiting = (id) => ({ id, input: { prompt: 'go' }, timeoutSeconds: 10, expect: { exitSuccess: true } });
  const args = ['--max-total-tokens', '200', '--target-model', 'claude-haiku-4-5'];
  expect((await run(withCases(waiting('a'), waiting('b')), model.url, args)).report.cases).toMatchObject({
    stopped: { cause: 'cap' },
    tokens: { used: 240 },
    cost: 0.0004,
    results: [{ status: 'fail', failures: ['timed out after 10 s'], inputTokens: 200 }, { status: 'skipped' }],
  });
});

test('a refused key, a plugin that does not load and a skill that cannot expand never pass', async () => {
  const anything = (prompt) => ({ id: 'a', input: { prompt }, expect: { notContains: ['unlikely words'] } });
  const server = await startJudge();
  server.intercept = () => apiError(401);
  const model = await startModel();
  const broken = folder({
    ...PLUGIN,
    'hooks/hooks.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command' }] }] } },
    'evals/datasets/a.jsonl': jsonl(anything('hi')),
  });
  const refused = folder({
    ...PLUGIN,
    'skills/greet/SKILL.md': '---\ndescription: Greets.\n---\nNow: !`exit 3`\n',
    'evals/datasets/a.jsonl': jsonl(anything('/demo:greet')),
  });
  const runs = await Promise.all([
    run(withCases(anything('hi')), server.url, [], { CLAUDE_CODE_MAX_RETRIES: '0' }),
    run(broken, model.url),
    run(refused, model.url),
  ]);
  expect(runs.flatMap(outcomes)).toEqual([
    ['error', expect.stringMatching(/^Claude Code: .*(401|API key)/)],
    ['error', expect.stringContaining('did not load the plugin')],
    ['error', 'Claude Code ended before it asked the model'],
  ]);
});
