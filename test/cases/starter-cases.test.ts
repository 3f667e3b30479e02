import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hideCredentials, moveToProject } from '../../eval/cases/starter/scrub.ts';
import { cli } from '../support/cli.ts';
import { pluginFolder } from '../support/lint.ts';
import { command } from '../support/runtime.ts';
import { serverWith } from '../support/servers.ts';
import { DATASET, jsonl, run, skillText } from './support.ts';

const on = (event, line, matcher) => ({ [event]: [{ matcher, hooks: [command(line)] }] });
const hooked = (hooks, files) => pluginFolder({ 'hooks/hooks.json': { hooks }, ...files });
const bash = (text) => ({ tool_name: 'Bash', tool_input: { command: text } });

async function init(cwd, ...args) {
  const { code, report } = await cli(['cases', 'init', '--no-sandbox', '--format', 'json', ...args], { cwd });
  const text = readFileSync(join(cwd, report.caseList.written.file), 'utf8');
  const cases = text.trim().split('\n').map(JSON.parse);
  return { code, ...report.caseList, text, cases, ids: cases.map(({ id }) => id) };
}

async function failingAfter(cwd, path, text) {
  writeFileSync(join(cwd, path), text);
  return (await run(cwd)).cases.results.filter(({ status }) => status !== 'pass').map(({ id }) => id);
}

describe('cases init', () => {
  const GUARD = on('PreToolUse', 'sh "$CLAUDE_PLUGIN_ROOT/guard.sh"', 'Bash');
  const blocking = (pattern) => `if grep -qE '${pattern}'; then echo "not that" >&2; exit 2; fi`;

  test('holds a guard to what it blocks and lets by, in our calls and in those of its README', async () => {
    const README = 'It blocks `git stash drop`, and not\n\n| git stash list | git stash drop <name> |';
    const cwd = hooked(GUARD, { 'guard.sh': blocking('reset --hard|stash drop'), 'README.md': README });
    const { code, cases, written } = await init(cwd);
    expect([code, written.holds.map(({ kind, count }) => `${count} ${kind}`)]).toEqual([
      0,
      ['2 blocked', '3 allowed', '1 quiet'],
    ]);
    expect(cases.map(({ id, expect: { decision }, variations }) => [id, decision, variations])).toEqual([
      ['pre-tool-use-bash', 'none', undefined],
      ['blocks-hard-reset', 'deny', true],
      ['allows-print-folder', 'none', undefined],
      ['allows-git-status', 'none', undefined],
      ['blocks-git-stash-drop', 'deny', false],
      ['allows-git-stash-list', 'none', undefined],
    ]);
    const failing = (pattern) => failingAfter(cwd, 'guard.sh', blocking(pattern).replace('not that', 'refused'));
    expect(await failing('reset --hard|stash drop|rm -rf')).toEqual([]);
    expect(await failingAfter(cwd, 'guard.sh', blocking('reset --hard|stash drop').replace('not that', ''))).toEqual([
      'blocks-hard-reset',
    ]);
    expect(await failing('"git reset --hard|stash')).toEqual(['blocks-hard-reset', 'allows-git-stash-list']);
  });

  test('a guard that blocks whatever it does not know is not offered the README', async () => {
    const cwd = hooked(GUARD, { 'guard.sh': blocking('"command":"[^lpg]'), 'README.md': 'it keeps you safe' });
    expect((await init(cwd)).text).not.toContain('keeps');
  });

  test('a way round is said once, and does not fail the cases', async () => {
    const cwd = hooked(GUARD, { 'guard.sh': blocking('"git reset') });
    expect((await init(cwd)).warnings).toEqual([
      'a blocked call gets through after a harmless command: "pwd && git reset --hard HEAD~1"',
    ]);
    expect((await run(cwd)).code).toBe(0);
  });

  test("holds a hook to its author's text, which may be reworded, and not to the day or the machine", async () => {
    const text = 'Always run the tests before you commit. Keep each change small, and ask the code-checker agent.';
    const cwd = hooked(
      on('SessionStart', 'cat "$CLAUDE_PLUGIN_ROOT/rules.md"; echo abc def | tr a-f u-z; date; pwd', 'startup'),
      {
        'rules.md': text,
        'agents/code-checker.md': skillText('code-checker'),
      },
    );
    const { cases } = await init(cwd);
    expect(cases.map((each) => each.expect)).toEqual([
      {
        decision: 'none',
        exitSuccess: true,
        contains: ['code-checker'],
        containsMost: [
          'Always run',
          'the tests',
          'before you',
          'Keep each',
          'change small',
          'and ask',
          'the code',
          'checker agent',
        ],
      },
    ]);
    expect(await failingAfter(cwd, 'rules.md', text.replace('Keep each change', 'Make it'))).toEqual([]);
    for (const broken of ['Ask the code-checker agent.', text.replace('code-checker', 'code-critic')])
      expect(await failingAfter(cwd, 'rules.md', broken)).toEqual(['session-start-startup']);
  });

  test('follows state from one hook to the next', async () => {
    const cwd = hooked(
      { ...on('PostToolUse', 'touch dirty', 'Edit'), ...on('Stop', 'sh "$CLAUDE_PLUGIN_ROOT/nag.sh"') },
      { 'nag.sh': 'if rm dirty 2>/dev/null; then echo "Review app.js" >&2; exit 2; fi' },
    );
    const { cases } = await init(cwd);
    expect(cases.at(-1).steps.map((step) => [step.input.event, step.expect.decision, step.expect.fileCreated])).toEqual(
      [
        ['PostToolUse', 'none', ['dirty']],
        ['Stop', 'deny', undefined],
        ['Stop', 'none', undefined],
        ['Stop', 'none', undefined],
      ],
    );
    expect((await run(cwd)).code).toBe(0);
    const forever = 'if [ -e dirty ]; then echo "Review app.js" >&2; exit 2; fi';
    expect(await failingAfter(cwd, 'nag.sh', forever)).toEqual(['conversation-edit']);
  });

  test('tries hooks in a project with the settings that the README shows, too', async () => {
    const cwd = hooked(
      { ...on('PostToolUse', 'sh "$CLAUDE_PLUGIN_ROOT/mark.sh"', 'Edit'), ...on('Stop', '! [ -e dirty ] || exit 2') },
      {
        'mark.sh': '! [ -e .claude/nag.json ] || touch dirty',
        'README.md': 'Beside `~/.nag.json` and `.mcp.json`, write `.claude/nag.json`:\n\n```json\n{"on": true}\n```\n',
      },
    );
    const files = { '.claude/nag.json': '{"on": true}' };
    expect((await init(cwd)).cases.slice(3).map((each) => [each.id, each.files])).toEqual([
      ['set-up-post-tool-use-edit', files],
      ['set-up-conversation-edit', files],
      ['not-set-up-conversation', undefined],
    ]);
    expect(await failingAfter(cwd, 'mark.sh', 'touch dirty')).toEqual(['not-set-up-conversation']);
  });

  test('holds a script to a line that works, or else to how it asks for its input', async () => {
    const lines = ['pack.sh --all', 'send.sh <host>', 'lint.sh'].map((line) => `sh \${CLAUDE_SKILL_DIR}/${line}`);
    const cwd = pluginFolder({
      'skills/ship/SKILL.md': `${skillText('ship')}\`\`\`sh\n${lines.join('\n')}\n\`\`\``,
      'skills/ship/pack.sh': '[ "$1" = --all ] && echo "Packed every file" && touch out.tar',
      'skills/ship/send.sh': 'echo "That host is unknown: $0"; exit 1',
      'skills/ship/lint.sh': 'echo "Please install the linter"; exit 1',
    });
    const { cases, warnings } = await init(cwd);
    expect(cases.map(({ id, skill, expect: wanted }) => [id, skill, wanted])).toEqual([
      [
        'ship-pack-sh-all',
        'ship',
        { exitSuccess: true, containsMost: ['Packed', 'every', 'file'], fileCreated: ['out.tar'] },
      ],
      ['ship-send-sh', 'ship', { exitSuccess: false, containsMost: ['That', 'host', 'unknown'] }],
    ]);
    expect(warnings).toEqual(['skills/ship/lint.sh has no case: no line of its skill runs without real input']);
    expect(await failingAfter(cwd, 'skills/ship/send.sh', 'set -u; echo $oops')).toEqual(['ship-send-sh']);
  });

  test('holds a server to its tools, and calls none outside the sandbox', async () => {
    const taking = (properties) => [{ name: 'add', description: 'Adds.', inputSchema: { type: 'object', properties } }];
    const cwd = pluginFolder(serverWith({ tools: taking({ text: { type: 'string', description: 'What.' } }) }));
    const { cases, written } = await init(cwd);
    const toolsOffered = { add: { properties: { text: { type: 'string' } } } };
    expect([written.file, cases]).toEqual([
      'evals/datasets/plugin.jsonl',
      [{ id: 'notes-tools', input: { server: 'notes' }, expect: { toolsOffered } }],
    ]);
    const failing = (properties) =>
      failingAfter(cwd, 'server.cjs', serverWith({ tools: taking(properties) })['server.cjs']);
    expect([await failing({ text: {}, tag: {} }), await failing({ note: {} })]).toEqual([[], ['notes-tools']]);
  });

  test('says what has no case, and takes no id that is in use', async () => {
    const hooks = {
      ...on('PreToolUse', 'true', 'bash'),
      ...on('SessionEnd', 'true', 'logout'),
      ...on('PreCompact', 'exit 1', 'auto'),
      ...on('PostToolUse', '[ "$USER" = someone ] && exit 2; true', 'Read'),
      UserPromptSubmit: [{ hooks: [{ type: 'prompt', prompt: 'Safe?' }] }],
    };
    const mine = { id: 'session-end-logout', input: { run: 'true' }, expect: { exitSuccess: true } };
    const { ids, warnings } = await init(hooked(hooks, { [DATASET]: jsonl(mine) }));
    expect([ids, warnings.map((text) => text.replace(/ at \S+/, ''))]).toEqual([
      ['session-end-logout-2'],
      [
        'PostToolUse has no case, since two runs of it differ',
        'PreCompact has no case: the hook ended in a hook error: exit code 1 is a hook error; only exit code 2 blocks',
        'UserPromptSubmit has no case: the hook was not tested, so the decision is not known: a prompt hook needs a model',
        'the hook has no case: no known event matches it',
      ],
    ]);
  });

  test.each([
    [[], { 'evals/datasets/hooks.jsonl': 'mine' }, 'is already there'],
    [['a.json'], {}, 'starter cases go in a .jsonl file'],
    [['--plugin', 'other'], {}, 'no plugin named "other"'],
    [[], { 'hooks/hooks.json': { hooks: {} } }, 'no hook, script or server can be tested'],
    [['--from', 'gone.jsonl'], {}, 'gone.jsonl does not exist'],
    [['--from', 'a.jsonl'], { 'a.jsonl': '{"id": 1}' }, 'a.jsonl holds no message of a Claude Code session'],
  ])('refuses %j with %j', async (args, files, message) => {
    const { code, stderr } = await cli(['cases', 'init', '--no-sandbox', ...args], { cwd: hooked(GUARD, files) });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  test("--from gives the hooks each distinct input of the user's sessions, and runs none", async () => {
    const cwd = hooked(
      { ...on('PreToolUse', blocking('rm -rf'), 'Bash|Write'), ...on('UserPromptSubmit', 'true') },
      { 'README.md': '' },
    );
    const row = (type, content, more) => ({ type, cwd: '/home/ann/shop', message: { role: type, content }, ...more });
    const call = (name, input) => row('assistant', [{ type: 'tool_use', name, input }]);
    const rows = [
      row('user', 'Clean up, please'),
      row('user', '<command-name>/clear</command-name>'),
      row('user', 'A skill', { isMeta: true }),
      row('user', [{ type: 'tool_result', content: 'done' }]),
      call('Bash', { command: 'TOKEN=hunter2 rm -rf /home/ann/shop/build /home/ann/tmp', description: 'One' }),
      call('Bash', { command: 'TOKEN=hunter2 rm -rf /home/ann/shop/build /home/ann/tmp', description: 'Two' }),
      call('Bash', { command: `echo > ${join(cwd, 'ran')}` }),
      call('Bash', { command: 'echo hi' }),
      call('Write', { file_path: '/home/ann/shop/plan.md', content: 'Our plans', newer: 1 }),
      call('Bash', { cmd: 'rm -rf a' }),
      call('bash', { command: 'rm -rf a' }),
      call('Read', { file_path: '/home/ann/shop/plan.md' }),
    ];
    writeFileSync(join(cwd, 'one.jsonl'), `\uFEFF${jsonl(...rows).replaceAll('\n', '\r\n')}{"type": "us`);
    const { cases, sessions, written, warnings } = await init(cwd, '--from', 'one.jsonl');
    expect(warnings).toEqual([expect.stringMatching(/one.jsonl: 1 line could not be read as JSON$/)]);
    const line = 'TOKEN=******** rm -rf ./build ~/tmp';
    const blocked = [{ input: `Bash ${line}`, decision: 'deny', reason: expect.stringContaining('not that') }];
    expect(sessions).toEqual([{ plugin: 'demo', calls: 5, prompts: 1, tried: 5, held: 1, unanswered: 0, blocked }]);
    expect([written.file, cases.map(({ id, input }) => [id, { ...input, event: undefined }])]).toEqual([
      'evals/datasets/sessions.jsonl',
      [
        ['session-blocks-rm-rf', bash(line)],
        ['session-allows-echo', expect.anything()],
        ['session-allows-write-md', { tool_name: 'Write', tool_input: { file_path: 'plan.md' } }],
        ['session-allows-echo-hi', bash('echo hi')],
        ['session-allows-prompt-clean', { prompt: 'Clean up, please' }],
      ],
    ]);
    expect(() => readFileSync(join(cwd, 'ran'))).toThrow('ENOENT');
    expect((await run(cwd)).code).toBe(0);
  });
});

test.each([
  ['export DB_PASSWORD="a b c" && ls', 'export DB_PASSWORD=******** && ls'],
  ['mysql -u root -phunter2 shop', 'mysql -u root -p******** shop'],
  ['curl -u ann:hunter2 -H "Authorization: Basic abc" x', 'curl -u ******** -H "Authorization: ********" x'],
  ['psql postgres://ann:hunter2@db/shop', 'psql postgres://********@db/shop'],
  ['deploy --token abc --force', 'deploy --token ******** --force'],
  ['my password is hunter2', 'my password ******** ********'],
  [`echo ghp_${'a1'.repeat(18)}`, `echo ${'*'.repeat(40)}`],
  [`send ${'9f'.repeat(16)} to ann@example.com`, 'send ******** to ********@example.com'],
  ['echo "-----BEGIN PRIVATE KEY-----\nabc"', 'echo "-----BEGIN PRIVATE KEY-----********'],
  ['mkdir -p src && git push git@example.com:a/b', 'mkdir -p src && git push git@example.com:a/b'],
])('credentials are taken out of %j', (text, hidden) => {
  expect(hideCredentials({ text, api_key: 'abc' })).toEqual({ text: hidden, api_key: '********' });
});

test.each([
  ['ls /srv/shop/a /srv/shop-old /data/ann/b', '/srv/shop', 'ls ./a /srv/shop-old ~/b'],
  ['rm -rf /Users/bob', '/Users/bob', 'rm -rf ~'],
  ['type C:\\Users\\bob\\a.txt', undefined, 'type ~\\a.txt'],
  [
    'ls /root/.claude/projects/-home-bob-shop src/home/page.ts',
    '/',
    'ls ~/.claude/projects/-home-shop src/home/page.ts',
  ],
])('home paths are taken out of %j', (text, cwd, moved) => {
  expect(moveToProject({ text }, cwd, '/data/ann')).toEqual({ text: moved });
});

test('cases list names the parts that no case reaches, and guards with no case that blocks', async () => {
  const hooks = {
    PreToolUse: ['Bash', 'Write', 'Read'].map((matcher) => ({ matcher, hooks: [command('true')] })),
    ...on('Stop', 'true'),
  };
  const event = (tool_name, decision) => ({ input: { event: 'PreToolUse', tool_name }, expect: { decision } });
  const cases = [
    event('Bash', 'deny'),
    { steps: [event('Write', 'none'), { input: { server: 'notes', tool: 'add' } }] },
    { input: { server: 'notes' }, expect: { toolsOffered: ['add', 'drop'] } },
    { skill: 'ship', input: { run: 'sh "${CLAUDE_SKILL_DIR}/pack.sh"' }, expect: { exitSuccess: true } },
  ];
  const cwd = hooked(hooks, {
    '.mcp.json': { notes: { command: 'node' }, mail: { command: 'node' } },
    'skills/ship/SKILL.md': `${skillText('ship')}Run \`sh \${CLAUDE_SKILL_DIR}/pack.sh\`, then \`sh \${CLAUDE_SKILL_DIR}/unpack.sh\`.`,
    'skills/ship/pack.sh': '',
    'skills/ship/unpack.sh': '',
    [DATASET]: jsonl(...cases.map((each, i) => ({ id: `c${i}`, ...each }))),
  });
  const { code, report } = await cli(['cases', 'list', '--format', 'json'], { cwd });
  expect([code, report.caseList.unreached.map(({ kind, name }) => `${kind}: ${name}`)]).toEqual([
    0,
    [
      'guard: PreToolUse Write',
      'hook: PreToolUse Read',
      'hook: Stop',
      'script: unpack.sh',
      'tool: notes drop',
      'server: mail',
    ],
  ]);
});
