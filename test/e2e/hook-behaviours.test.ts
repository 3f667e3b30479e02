// Runs each row of the table through the real Claude Code and through our runner, and holds both to its outcome.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { folder, writeFiles } from '../support/folder.ts';
import { BEHAVIOURS, outcomeOf, pluginOf } from '../support/hook-behaviours.ts';
import { claude, startModel } from '../support/host.ts';
import { command, ourOutcome } from '../support/runtime.ts';

const call = (name, input) => ({ type: 'tool_use', name, input });
const [ALLOWED, OTHER] = ['allowed', 'other'].map((file) => call('Bash', { command: `touch ${file}` }));
const AGENT = call('Agent', { description: 'Look', prompt: 'Look.', run_in_background: false });
const TASK = call('TaskCreate', { subject: 'Ship', description: 'Ship it.' });

const EVENT_FLAGS = ['--output-format', 'stream-json', '--verbose', '--include-hook-events'];
const HOOK_ERROR =
  /"hook_(non_blocking_error|cancelled|error_during_execution)"|because onFailure|failed schema validation/;

const deniedIf = (test) => (seen) => (test(seen) ? 'deny' : 'none');
const byCalls = (isDenied) => deniedIf(({ requests }) => isDenied(requests.length));
const byFeedback = deniedIf(({ sent }) => /hook blocking error/.test(sent));

/** How a scripted model raises each event, and how its decision shows. Where none is given, it cannot decide. */
const SCENES = {
  // The user has allowed the first call. An observer allows the second when it is asked about.
  PreToolUse: {
    calls: [ALLOWED, OTHER],
    decide({ has, transcript }) {
      // With no user to ask, the host records a refusal in their name.
      if (!has('allowed')) return transcript.includes('"toolDenialKind":"user-rejected"') ? 'ask' : 'deny';
      return has('other') && !has('asked') ? 'allow' : 'none';
    },
  },
  PermissionRequest: {
    calls: [OTHER],
    decide: ({ has, sent }) => (has('other') ? 'allow' : /SAY_|denied by/.test(sent) ? 'deny' : 'none'),
  },
  PostToolUse: { calls: [ALLOWED], decide: byFeedback },
  PostToolUseFailure: { calls: [call('Bash', { command: 'ls missing' })], decide: byFeedback },
  PostToolBatch: { calls: [ALLOWED], decide: byCalls((count) => count === 1) },
  // The call leaves time for an async hook.
  UserPromptSubmit: { calls: [ALLOWED], decide: byCalls((count) => count === 0) },
  UserPromptExpansion: { prompts: ['/demo:review'], decide: byCalls((count) => count === 0) },
  PreSkillShellCommand: { prompts: ['/demo:review'], decide: deniedIf(({ sent }) => !sent.includes('Review this')) },
  Setup: { args: ['--init'] },
  Stop: { decide: byCalls((count) => count > 1) },
  SubagentStart: { calls: [AGENT] },
  SubagentStop: { calls: [AGENT], decide: byCalls((count) => count > 3) },
  TaskCreated: { calls: [TASK], decide: deniedIf(({ sent }) => !sent.includes('created successfully')) },
  TaskCompleted: {
    calls: [TASK, call('TaskUpdate', { taskId: '1', status: 'completed' })],
    decide: deniedIf(({ sent }) => !sent.includes('Updated task')),
  },
  PreCompact: { prompts: ['hi', '/compact'], decide: byCalls((count) => count === 1) },
  PostCompact: { prompts: ['hi', '/compact', 'hi'] },
  CwdChanged: { calls: [call('Bash', { command: 'cd src' }), ALLOWED] },
};

async function hostOutcome(event, handlers) {
  const { calls = [], prompts = ['hi'], args = [], decide = () => 'none' } = SCENES[event] ?? {};
  const root = writeFiles(join(folder(), 'my files'), pluginOf(event, handlers));
  const cwd = folder({ 'CLAUDE.md': 'Be brief.', 'src/a.js': '' });
  const allow = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };
  const observe = (text) => [{ hooks: [command(text)] }];
  const home = folder({
    '.claude/settings.json': {
      permissions: { allow: ['Bash(touch allowed *)'], defaultMode: 'default' },
      pluginConfigs: { 'demo@inline': { options: handlers.userConfig ?? {} } },
      hooks: {
        ...(event === 'PreToolUse' && { PermissionRequest: observe(`cat >> asked; echo '${JSON.stringify(allow)}'`) }),
        [event]: observe(`touch '${cwd}/raised'`),
      },
    },
  });
  const queue = [...calls];
  const isAsync = JSON.stringify(handlers).includes('async');
  const { url, requests } = await startModel(async () => {
    if (isAsync) await sleep(500);
    return [queue.shift() ?? { type: 'text', text: 'ok' }];
  });
  const env = { HOME: home, CLAUDE_CODE_ENABLE_TODO_TOOLS: '1', CLAUDE_CODE_ENABLE_TASKS: '1' };
  let events = '';
  for (const [i, prompt] of prompts.entries()) {
    const flags = [...EVENT_FLAGS, '--plugin-dir', root, ...args, ...(i > 0 ? ['--continue'] : [])];
    events += (await claude(['-p', prompt, ...flags], { cwd, url, env })).stdout;
  }
  const has = (name) => existsSync(join(cwd, name));
  const sent = JSON.stringify(requests.map(({ messages }) => messages));
  const transcript = readdirSync(home, { recursive: true })
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => readFileSync(join(home, path), 'utf8'))
    .join('');
  if (!has('raised')) return 'the event was not raised';
  const decision = decide({ requests, sent, has, transcript });
  return outcomeOf({
    decision,
    toModel: sent,
    isRewritten: has('rewritten'),
    // The transcript keeps no error of these events, and the stream counts a block by exit code as one.
    isError:
      /^(PermissionRequest|Task)/.test(event) && decision !== 'deny'
        ? events.includes('"outcome":"error"')
        : HOOK_ERROR.test(transcript),
  });
}

test.each(Object.entries(BEHAVIOURS))('%s', async (event, rows) => {
  const seen = [];
  const waiting = rows.entries();
  const work = async () => {
    for (const [i, [name, handlers]] of waiting) {
      seen[i] = {
        name,
        host: await hostOutcome(event, handlers),
        ours: await ourOutcome(event, handlers, { sandbox: true }),
      };
    }
  };
  await Promise.all([work(), work()]);
  expect(seen).toEqual(rows.map(([name, , outcome]) => ({ name, host: outcome, ours: outcome })));
});
