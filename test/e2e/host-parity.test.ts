import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOOK_EVENTS } from '../../eval/core/host/events.ts';
import { agentWith, hook, manifestWith, marketplaceOf } from '../../eval/lint/examples.ts';
import { RULES } from '../../eval/lint/rules/index.ts';
import { loadProject } from '../../eval/loader/load-project.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { folder } from '../support/folder.ts';
import { claude, startModel } from '../support/host.ts';
import { lintFolder, pluginFolder } from '../support/lint.ts';

test('our table has every hook event that the host knows', async () => {
  const HOME = folder({ '.claude/settings.json': { hooks: { NoSuchEvent: [] } } });
  const { stdout } = await claude(['doctor'], { env: { HOME } });
  const events = /Valid events: (.*)/.exec(stdout)?.[1].split(', ');
  expect(events?.toSorted()).toEqual(Object.keys(HOOK_EVENTS).toSorted());
});

const FIXTURES = [
  ...RULES.flatMap(({ id, bad, good }) => [
    [`${id}, bad`, bad],
    [`${id}, good`, good],
  ]),
  ...['', 'a b', 'claude', 'claude_x', 'official-claude-x'].map((name) => [`name "${name}"`, manifestWith({ name })]),
  ...['p', '../p', '/p', 5, {}, { source: 'npm' }].map((source) => [
    `source ${JSON.stringify(source)}`,
    marketplaceOf({ name: 'p', source }),
  ]),
  ['a missing types file', manifestWith({ types: './types.d.ts' })],
  ['a missing hook module', { 'hooks/hooks.json': { modules: ['./a.ts'] } }],
];

test("whatever the host's validator calls an error is CRITICAL or a WARNING", { timeout: 900_000 }, async () => {
  const errors = [];
  const passed = [];
  const queue = [...FIXTURES];
  const work = async () => {
    for (let next = queue.pop(); next; next = queue.pop()) {
      const [name, files] = next;
      const root = pluginFolder(files);
      const { report } = await claude(['plugin', 'validate', '--json', root]);
      if (report.success) continue;
      errors.push(name);
      if ((await lintFolder(root)).verdict === 'pass') passed.push(name);
    }
  };
  await Promise.all([work(), work()]);
  expect(errors.length).toBeGreaterThan(20);
  expect(passed).toEqual([]);
});

test('the hooks that we call dead do not run in the host, and their mended twins do', async () => {
  const echo = (name) => ({ type: 'command', command: `echo ${name} >> fired.txt` });
  const plugins = [
    hook(echo('bare'), 'SubagentStop', 'reviewer'),
    hook(echo('scoped'), 'SubagentStop', '^demo:reviewer$'),
    hook({ ...echo('conditional'), if: 'Bash' }, 'Stop'),
    hook({ type: 'prompt', prompt: 'EARLY-PROMPT' }, 'SessionStart'),
    hook({ type: 'prompt', prompt: 'LATE-PROMPT' }, 'SessionEnd'),
    hook({ type: 'prompt', prompt: 'TURN-PROMPT' }, 'UserPromptSubmit'),
  ];
  const hooks = {};
  for (const files of plugins)
    for (const [event, groups] of Object.entries(files['hooks/hooks.json'].hooks))
      (hooks[event] ??= []).push(...groups);
  const root = pluginFolder({ ...agentWith(), 'hooks/hooks.json': { hooks } });

  let delegated = false;
  const model = await startModel((request) => {
    if (delegated || !request.tools?.some(({ name }) => name === 'Agent'))
      return [{ type: 'text', text: '{"ok":true}' }];
    delegated = true;
    const input = { subagent_type: 'demo:reviewer', description: 'Review', prompt: 'Go', run_in_background: false };
    return [{ type: 'tool_use', name: 'Agent', input }];
  });
  const cwd = folder();
  await claude(['-p', 'hi', '--plugin-dir', root], { cwd, url: model.url });

  expect(readFileSync(join(cwd, 'fired.txt'), 'utf8')).toBe('scoped\n');
  expect([...new Set(JSON.stringify(model.requests).match(/\w+-PROMPT/g))]).toEqual(['TURN-PROMPT']);
  expect((await lintFolder(root)).findings.map(({ rule }) => rule)).toEqual([
    'dead-matcher',
    'dead-hook-condition',
    'unsupported-hook-type',
    'unsupported-hook-type',
  ]);
});

const page = (name, body = 'Go.') => `---\nname: ${name}\ndescription: Does the job called ${name}.\n---\n${body}\n`;

test('beside a command of its name, the model reaches a skill by neither name', async () => {
  const root = pluginFolder({
    'skills/tag/SKILL.md': page('tag', 'BODY-skill'),
    'commands/tag.md': page('tag', 'BODY-command').replace('name: tag\n', ''),
  });
  const bodyFor = async (skill) => {
    const model = await startModel(({ messages }) =>
      messages.some(({ role }) => role === 'assistant')
        ? [{ type: 'text', text: 'ok' }]
        : [{ type: 'tool_use', name: 'Skill', input: { skill } }],
    );
    await claude(['-p', 'hi', '--plugin-dir', root, '--allowedTools', 'Skill'], { url: model.url });
    return /BODY-\w+/.exec(JSON.stringify(model.requests))?.[0];
  };
  expect([await bodyFor('tag'), await bodyFor('demo:tag')]).toEqual([undefined, 'BODY-command']);
});

test("an entry's lists add to the default folders, but for skills in the marketplace's own folder", async () => {
  const parts = ['agents/a.md', 'agents/b.md', 'skills/c/SKILL.md', 'skills/d/SKILL.md'];
  const lists = { strict: false, agents: ['./agents/a.md'], skills: ['./skills/c'] };
  const market = marketplaceOf({ name: 'top', source: './', ...lists }, { name: 'sub', source: './sub', ...lists });
  const pages = ['', 'sub/'].flatMap((top) => parts.map((path) => [top + path, page(/\/(\w)/.exec(path)[1])]));
  const root = folder({ ...market, ...Object.fromEntries(pages) });
  const env = { HOME: folder() };
  await claude(['plugin', 'marketplace', 'add', root], { env });
  for (const name of ['top', 'sub']) await claude(['plugin', 'install', name], { env });
  const { url } = await startModel();
  const { stdout } = await claude(['-p', 'hi', '--output-format', 'stream-json', '--verbose'], { env, url });
  const { agents, skills } = JSON.parse(stdout.split('\n').find((line) => line.includes('"subtype":"init"')));

  const { plugins } = await loadProject(openWorkspace(root), {});
  const ours = plugins.flatMap(({ name, documents }) => documents.map((document) => `${name}:${document.name}`));
  expect([...agents, ...skills].filter((name) => /^(top|sub):/.test(name)).toSorted()).toEqual(ours.toSorted());
});
