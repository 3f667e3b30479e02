import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findPlugins, skillsOf } from '../../eval/cases/own-skills.ts';
import { skillWith } from '../../eval/lint/examples.ts';
import { FileTree } from '../../eval/source/file-tree.ts';
import { folder } from '../support/folder.ts';
import { DATASET, echo, jsonl, PLUGIN, run, runSessions, session, skillText, withCases } from './support.ts';

const withChecks = (checks, files = {}, prompt = 'go') =>
  folder({ ...PLUGIN, ...files, [DATASET]: jsonl(...checks.map((check, i) => echo(`c${i}`, prompt, check))) });

test.each([
  [{ toolNotUsed: 'bash' }, 'names the unknown tool "bash"; did you mean "Bash"?'],
  [{ toolUsed: 'Bash(git *)' }, 'must be one tool; match its input as in'],
  [{ toolUsed: { name: 'Bash', inputs: {} } }, 'unknown key "inputs"'],
  [{ toolUsed: { name: 'Bash', regex: '(' } }, 'is a bad regex'],
  [{ skillUsed: [] }, 'asserts nothing'],
  [{ skillNotUsed: 'greet' }, 'needs tool calls, which echo lacks; use --target agent, or'],
])('%j exits 2', async (check, message) => {
  expect(await run(withCases(echo('a', 'x', check)))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test.each([
  ['disable-model-invocation: yes', { manual: true, unlisted: false }],
  ['user-invocable: off', { manual: false, unlisted: true }],
  ['disable-model-invocation: no', { manual: false, unlisted: false }],
])("a skill's %s is read as the host reads it", (field, read) => {
  expect(skillsOf(findPlugins(new FileTree(folder(skillWith(field)))))).toMatchObject([read]);
});

describe.runIf(process.platform !== 'win32')('on an agent', () => {
  test('a skill is used when its call is not refused, and a built-in one is not taken for it', async () => {
    const calls = [
      ['Skill', { skill: 'greet' }],
      ['Skill', { skill: 'demo:leave' }, { is_error: true }],
      ['Skill', { skill: 'simplify' }],
    ];
    const checks = [
      { skillUsed: ['greet', 'demo:greet'], skillNotUsed: ['leave', 'simplify'] },
      { skillUsed: 'leave', skillNotUsed: 'greet' },
      { skillNotUsed: 'gret' },
      { skillUsed: 'absent', skillNotUsed: 'absent' },
    ];
    const root = withChecks(checks, { 'skills/simplify/SKILL.md': skillText('simplify') });
    const { outcomes, cases } = await runSessions(root, { go: session(calls) });
    expect(outcomes).toEqual([
      ['pass'],
      [
        'fail',
        'skillUsed: "leave" was not used; the skills used were "demo:greet", "simplify"',
        'skillNotUsed: "greet" was used',
      ],
      ['error', 'skillNotUsed: no skill named "gret" was loaded; did you mean "greet"?'],
      ['fail', 'skillUsed: no skill named "absent" was loaded'],
    ]);
    expect(cases.warnings).toEqual(['skillNotUsed: no skill named "absent" was loaded, so that check cannot fail']);
  });

  test('a skill that the prompt starts is used, and a loose skill is loaded', async () => {
    const root = folder({
      'greet/SKILL.md': skillText('greet'),
      [DATASET]: jsonl(echo('a', '/greet Ada', { skillUsed: 'greet' })),
    });
    expect((await runSessions(root, { '/greet Ada': session() })).outcomes).toEqual([['pass']]);
  });

  test('a tool is matched by name, by parts of its input, or by a regex', async () => {
    const calls = [
      ['Bash', { command: 'git status' }],
      ['Bash', { command: 'git commit -m x', timeout: 5 }],
      ['Agent', { prompt: 'look' }],
    ];
    const checks = [
      {
        toolUsed: [
          'Task',
          { name: 'Bash', input: { command: 'commit', timeout: 5 } },
          { name: 'Bash', regex: '^git c' },
        ],
        toolNotUsed: [
          'Write',
          { name: 'Bash', input: { command: 'status', timeout: 5 } },
          { name: 'Bash', regex: '^rm' },
        ],
      },
      {
        toolUsed: ['Write', { name: 'Agent', regex: 'edit' }],
        toolNotUsed: { name: 'Bash', input: { command: 'status' } },
      },
    ];
    expect((await runSessions(withChecks(checks), { go: session(calls) })).outcomes).toEqual([
      ['pass'],
      [
        'fail',
        'toolUsed: Write was not called; the tools called were "Bash", "Agent"',
        'toolUsed: no call of Agent fits {"name":"Agent","regex":"edit"}; the first had {"prompt":"look"}',
        'toolNotUsed: Bash was called with {"command":"git status"}',
      ],
    ]);
  });

  test("a passing case's calls and output reach a custom check, the trace and the page, with keys hidden", async () => {
    const key = 'sk-made-up-0123456789';
    const root = withChecks([{ custom: 'check.mjs' }], {
      'evals/datasets/check.mjs':
        'export default ({ toolCalls, skills }) => toolCalls[1].result === "ok" && skills[0] === "demo:greet";',
    });
    const calls = [
      ['Skill', { skill: 'greet' }],
      ['Bash', { command: `curl -H ${key}` }],
    ];
    const sessions = { go: session(calls, { result: { result: 'All greeted' } }) };
    const { outcomes } = await runSessions(root, sessions, ['--format', 'html=page'], { ANTHROPIC_API_KEY: key });
    expect(outcomes).toEqual([['pass']]);
    for (const file of ['page', '.evals/last-run.jsonl']) {
      const text = readFileSync(join(root, file), 'utf8');
      expect(
        ['curl -H', 'All greeted', key].map((part) => text.includes(part)),
        file,
      ).toEqual([true, true, false]);
    }
  });

  test("a gateway's key in ANTHROPIC_CUSTOM_HEADERS is hidden too", async () => {
    const go = session([], { result: { result: 'it is made-up-0123456789' } });
    const env = { ANTHROPIC_CUSTOM_HEADERS: 'X-Gateway-Key: made-up-0123456789' };
    const { cases } = await runSessions(withChecks([{ exitSuccess: true }]), { go }, [], env);
    expect(cases.results[0].output).toBe('it is [key]');
  });

  test.each([
    ['plugin:demo:db', 'failed', ['error', 'the server "plugin:demo:db" failed to start']],
    ['plugin:demo:db', 'pending', ['error', 'the server "plugin:demo:db" did not start in time']],
    ['plugin:demo:db', 'connected', ['pass']],
    ['claude.ai Mail', 'failed', ['pass']],
  ])('the server %s, %s, gives %j', async (name, status, outcome) => {
    const go = session([], { init: { mcp_servers: [{ name, status }] } });
    expect((await runSessions(withChecks([{ exitSuccess: true }]), { go })).outcomes).toEqual([outcome]);
  });

  test("the session gets the rules that were given, and nothing of the user's sign-in", async () => {
    const key = 'sk-made-up-in-settings';
    const settings = { apiKeyHelper: 'vault read', model: 'opus', env: { ANTHROPIC_AUTH_TOKEN: key } };
    const env = { HOME: folder({ '.claude/settings.json': settings }) };
    const go = session([], { result: { result: key } });
    const args = ['--allowed-tools', 'Bash(git *)'];
    const { seen, stdout } = await runSessions(withChecks([{ exitSuccess: true }]), { go }, args, env);
    expect(seen().args).toContain('--allowedTools=Bash(git *)');
    expect(JSON.stringify(seen()) + stdout).not.toMatch(/vault|sk-made-up-in/);
  });
});
