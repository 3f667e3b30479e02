import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, runCases, startScripted, use } from '../support/agent.ts';
import { spawnCli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { claude } from '../support/host.ts';
import { pluginFolder } from '../support/lint.ts';
import { command } from '../support/runtime.ts';
import { serverWith } from '../support/servers.ts';

async function init(cwd, ...args) {
  const { caseList } = (await spawnCli(['cases', 'init', '--format', 'json', ...args], { cwd })).report;
  const text = readFileSync(join(cwd, caseList.written.file), 'utf8');
  return { ...caseList, text, cases: text.trim().split('\n').map(JSON.parse) };
}

test('--from reads the transcripts that Claude Code writes, those of subagents too', async () => {
  const [home, project] = [folder(), folder()];
  const { url } = await startScripted({
    'Tidy up': [
      bash(`API_TOKEN=hunter2 echo rm -rf ${project}/build`),
      use('Write', { file_path: join(project, 'plan.md'), content: 'Our plans' }),
      use('Agent', { description: 'Look', prompt: 'Look around', subagent_type: 'general-purpose' }),
    ],
    'Look around': [bash('ls -l')],
  });
  await claude(['-p', 'Tidy up', '--allowedTools', 'Bash', 'Write'], { url, cwd: project, env: { HOME: home } });
  const guard = [{ hooks: [command('if grep -q "rm -rf"; then exit 2; fi')] }];
  const hooks = { PreToolUse: [{ ...guard[0], matcher: 'Bash|Write' }], UserPromptSubmit: guard };
  const cwd = pluginFolder({ 'hooks/hooks.json': { hooks } });
  const { cases } = await init(cwd, '--from', join(home, '.claude/projects'));
  expect(cases.map(({ input, expect: { decision } }) => [decision, input.tool_input ?? input.prompt])).toEqual([
    ['deny', { command: 'API_TOKEN=******** echo rm -rf ./build' }],
    ['none', { file_path: 'plan.md' }],
    ['none', { command: 'ls -l' }],
    ['none', 'Tidy up'],
  ]);
  expect((await runCases(cwd, [])).code).toBe(0);
});

test('in the sandbox, a tool that answers gets a case, which fails when the tool breaks', async () => {
  const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
  const serving = (text) =>
    serverWith({
      tools: ['add', 'sync'].map((name) => ({ name, inputSchema })),
      code: `if (method === 'tools/call') return answer({ content: [{ type: 'text', text: params.name === 'add' ? ${text} : 'Error: offline' }] });`,
    });
  const cwd = pluginFolder(serving("'Saved the note ' + params.arguments.text"));
  const { cases } = await init(cwd);
  expect(cases.map(({ id, input }) => [id, input.arguments])).toEqual([
    ['notes-tools', undefined],
    ['notes-add', { text: 'example' }],
  ]);
  expect((await runCases(cwd, [])).code).toBe(0);
  writeFileSync(join(cwd, 'server.cjs'), serving("'undefined'")['server.cjs']);
  expect((await runCases(cwd, [])).outcomes.map(([status]) => status)).toEqual(['pass', 'fail']);
});

test('a command that fails for want of the network gives no verdict', async () => {
  const run = `node -e 'fetch("http://127.0.0.1:9999/")'`;
  const cwd = pluginFolder({ 'evals/cases/a.json': [{ id: 'a', input: { run }, expect: { exitSuccess: false } }] });
  const { code, outcomes } = await runCases(cwd, []);
  expect([code, outcomes]).toEqual([2, [['error', expect.stringContaining('tried to reach a service')]]]);
});
