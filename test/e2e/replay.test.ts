// Sessions are recorded from a scripted model, and replayed to the real Claude Code with no key and no model.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import recordingSchema from '../../schemas/recording.schema.json' with { type: 'json' };
import reportSchema from '../../schemas/report.schema.json' with { type: 'json' };
import { DATASET, echo, jsonl, PLUGIN, skillText } from '../cases/support.ts';
import { bash, resultsOf, runAgent, runCases, say, skillFolderOf, startScripted, use } from '../support/agent.ts';
import { projectRoot } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { promptOf, startModel } from '../support/host.ts';
import { readPrompt } from '../support/judge.ts';

const RECORDING = 'evals/recordings/a.json';
const skill = (name) => use('Skill', { skill: `demo:${name}` });
const command = (line, matcher) => [{ matcher, hooks: [{ type: 'command', command: line }] }];
const textOf = (root, path = RECORDING) => readFileSync(join(root, path), 'utf8');
const record = (root, model, args = [], env = {}) => runAgent(root, model.url, ['--record', ...args], env);
const replay = (root, args = [], env = {}) => runCases(root, ['--target', 'replay', ...args], env);
const errorsOf = (schema, value) => {
  const validate = new Ajv({ strict: false }).compile(schema);
  return validate(value) ? [] : validate.errors;
};

const shipText = ({ grant = 'Bash(sh *)', flag = '--tag', about = 'Ships a release.' } = {}) =>
  `---\ndescription: ${about}\nallowed-tools: ${grant}\n---\nRead notes.md, then run:\n\nsh \${CLAUDE_SKILL_DIR}/ship.sh ${flag} v1\n`;
const shipScript = ({ flag = '--tag', word = 'shipped', file = 'tag.txt' } = {}) =>
  `[ "$1" = ${flag} ] || { echo "unknown flag $1" >&2; exit 64; }\necho "$2" > ${file}\necho "${word} $2"\n`;
const guard = (pattern) => `grep -qE '${pattern}' && { echo 'Not that.' >&2; exit 2; }; exit 0`;
const server = ({ about = 'Adds a note.', answer = 'saved', tool = 'add', advice = 'Keep notes short.' } = {}) => `
  require('readline').createInterface(process.stdin).on('line', (line) => {
    const { id, method } = JSON.parse(line);
    const result = {
      initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'n', version: '1' }, instructions: '${advice}' },
      'tools/list': { tools: [{ name: '${tool}', description: '${about}', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: '${answer}' }] },
    }[method];
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'no' } }) }));
  });`;

describe('a session with a skill, a page, a script, a guard, a hook and a server', () => {
  const ADD = 'mcp__plugin_demo_notes__add';
  const shipping = (prompt = 'SHIP it') =>
    jsonl(echo('a', prompt, { skillUsed: 'ship', fileContains: { 'tag.txt': 'v1' } }));
  const FILES = {
    ...PLUGIN,
    'README.md': '# Demo',
    'skills/ship/SKILL.md': shipText(),
    'skills/ship/notes.md': 'Tag only from the main branch.',
    'skills/ship/ship.sh': shipScript(),
    'hooks/guard.sh': guard('git push'),
    'hooks/start.sh': 'echo "Be brief. It is $(date +%F) at $(date +%T)."',
    'hooks/noise.sh': 'echo "Run $(od -An -N8 -tx8 /dev/urandom)"',
    'hooks/hooks.json': {
      hooks: {
        PreToolUse: command('sh "${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh"', 'Bash'),
        SessionStart: command('sh "${CLAUDE_PLUGIN_ROOT}/hooks/start.sh"'),
        UserPromptSubmit: command('sh "${CLAUDE_PLUGIN_ROOT}/hooks/noise.sh"'),
      },
    },
    'server.cjs': server(),
    '.mcp.json': { mcpServers: { notes: { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.cjs'] } } },
    [DATASET]: shipping(),
  };
  const SCRIPT = [
    skill('ship'),
    (request) => [
      ...say('First the notes.'),
      ...use('Read', { file_path: `${skillFolderOf(request)}/notes.md` }),
      ...bash('git push --help'),
    ],
    (request) => bash(`sh ${skillFolderOf(request)}/ship.sh --tag v1`),
    use('ToolSearch', { query: `select:${ADD}` }),
    use(ADD, {}),
    say('Shipped.\nIt is tagged v1.'),
  ];
  let recorded;
  /** The plugin in a new folder, with these changes since it was recorded. */
  async function changed(files) {
    if (!recorded) {
      const root = folder(FILES);
      const { code, stdout } = await record(root, await startScripted({ SHIP: SCRIPT }), ['--allowed-tools', ADD]);
      if (code !== 0) throw new Error(stdout);
      recorded = textOf(root);
    }
    return folder({ ...FILES, [RECORDING]: recorded, ...files });
  }

  test('is kept as a readable file, and replays elsewhere at no cost', async () => {
    const root = await changed({});
    const { told, ...kept } = JSON.parse(recorded);
    expect(errorsOf(recordingSchema, JSON.parse(recorded))).toEqual([]);
    expect(kept.turns.slice(1, 3).concat(kept.turns.at(-1))).toEqual([
      {
        text: 'First the notes.',
        calls: [
          { tool: 'Read', input: { file_path: '${plugin:demo}/skills/ship/notes.md' } },
          { tool: 'Bash', input: { command: 'git push --help' }, fails: true },
        ],
      },
      { calls: [{ tool: 'Bash', input: { command: 'sh ${plugin:demo}/skills/ship/ship.sh --tag v1' } }] },
      { text: { $lines: ['Shipped.', 'It is tagged v1.'] } },
    ]);
    expect(Object.keys(told)).toContain('skills/ship/SKILL.md (text)');
    const formats = ['markdown', 'junit', 'html'];
    const args = ['--format', 'console', ...formats.flatMap((name) => ['--format', `${name}=${name}.out`])];
    const { code, results, tokens, cost, stdout, stderr } = await replay(root, args, { TMPDIR: folder() });
    expect([code, tokens.used, cost, errorsOf(reportSchema, JSON.parse(stdout))]).toEqual([0, 0, undefined, []]);
    expect(results).toMatchObject([
      { target: 'replay', output: 'Shipped.\nIt is tagged v1.', recording: { file: RECORDING, state: 'fresh' } },
    ]);
    for (const text of [stderr, ...formats.map((name) => textOf(root, `${name}.out`))])
      expect(text).toContain('replayed');
  });

  test('stays green when only what the model never saw has changed', async () => {
    const root = await changed({
      'README.md': '# Demo, reworded',
      '.claude-plugin/plugin.json': { name: 'demo', version: '2.0.0' },
      'skills/leave/SKILL.md': `${skillText('leave')}More words.`,
      'skills/ship/SKILL.md': shipText({ grant: 'Bash' }).replaceAll('\n', '\r\n'),
      'skills/ship/ship.sh': `# A comment.\n${shipScript()}`,
      'hooks/guard.sh': guard('git push|git reset'),
      'server.cjs': `// A comment.${server()}`,
    });
    expect((await replay(root)).outcomes).toEqual([['pass']]);
  });

  test.each([
    [
      'a renamed flag',
      { 'skills/ship/ship.sh': shipScript({ flag: '--name' }) },
      /ship.sh --tag v1.*turn 3.*now fails.*unknown flag/s,
    ],
    [
      'a narrowed grant',
      { 'skills/ship/SKILL.md': shipText({ grant: 'Bash(git *)' }) },
      /ship.sh.*now fails.*approval/s,
    ],
    ['a widened guard', { 'hooks/guard.sh': guard('git push|--tag') }, /now fails.*Not that/s],
    ['a renamed tool', { 'server.cjs': server({ tool: 'put' }) }, /notes__add.*now fails/s],
    [
      'a failed check',
      { 'skills/ship/ship.sh': shipScript({ file: 'other', word: 'sent' }) },
      /"tag.txt" was not created/,
    ],
    [
      'a broken script beside a new skill',
      { 'skills/ship/ship.sh': 'exit 1', 'skills/new/SKILL.md': skillText('new') },
      /now fails/,
    ],
    ['a refused prompt', { 'hooks/noise.sh': 'exit 2' }, /Skill.*never reached/],
  ])('%s exits 1', async (_, files, failure) => {
    const { code, outcomes } = await replay(await changed(files));
    expect([code, outcomes[0].slice(0, 2)]).toEqual([1, ['fail', expect.stringMatching(failure)]]);
  });

  test.each([
    ['skills/leave/SKILL.md (description)', { 'skills/leave/SKILL.md': skillText('leave').replace('Does', 'Ships') }],
    ['skills/new/SKILL.md (description)', { 'skills/new/SKILL.md': skillText('new') }],
    [
      'skills/ship/SKILL.md (text)',
      { 'skills/ship/SKILL.md': shipText({ flag: '--name' }), 'skills/ship/ship.sh': shipScript({ flag: '--name' }) },
    ],
    ['skills/ship/notes.md (text)', { 'skills/ship/notes.md': 'Never tag.' }],
    ['skills/ship/ship.sh (result of Bash)', { 'skills/ship/ship.sh': shipScript({ word: 'lost' }) }],
    ['hooks/start.sh (SessionStart hook)', { 'hooks/start.sh': 'echo "Ask first."' }],
    ['hooks/noise.sh (UserPromptSubmit hook)', { 'hooks/noise.sh': 'true' }],
    ['hooks/guard.sh (PreToolUse hook)', { 'hooks/guard.sh': 'true' }],
    ['server.cjs (tools)', { 'server.cjs': server({ about: 'Deletes a note.' }) }],
    ['server.cjs (result)', { 'server.cjs': server({ answer: 'full' }) }],
    ['server.cjs (instructions)', { 'server.cjs': server({ advice: 'Keep no notes.' }) }],
    [`${DATASET} (prompt and files)`, { [DATASET]: shipping('SHIP nothing') }],
  ])('%s makes it stale, which exits 2', async (source, files) => {
    const { code, outcomes, results } = await replay(await changed(files));
    expect([code, results[0].recording.state]).toEqual([2, 'stale']);
    expect(outcomes[0]).toContain(`stale: the model is now told something else by ${source}`);
  });
});

test('subagents, a forked skill, hooks that ask the model and a long output all replay', async () => {
  const root = folder({
    ...PLUGIN,
    'agents/scribe.md': '---\nname: scribe\ndescription: Writes.\n---\nYou write one file.\n',
    'skills/fork/SKILL.md': '---\ndescription: Forks.\ncontext: fork\n---\nFORKED work, in !`echo this folder`.\n',
    'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ type: 'prompt', prompt: 'FINISHED? $ARGUMENTS' }] }] } },
    [DATASET]: jsonl(
      echo(
        'a',
        'MAIN',
        { fileContains: { one: '1', two: '2', three: '3', four: '4' }, contains: ['done'] },
        { allowedTools: ['Skill', 'Agent', 'Bash', 'Write', 'Read'] },
      ),
    ),
  });
  const send = (prompt) => use('Agent', { subagent_type: 'demo:scribe', description: 'Write', prompt });
  const write = (file_path, content) => use('Write', { file_path, content });
  let stops = 0;
  const verdict = () => say(JSON.stringify({ ok: stops++ > 0, reason: 'Write four.' }));
  const longOutput = (request) => /saved to: (\S+)/.exec(resultsOf(request).at(-1).content)[1];
  const model = await startScripted({
    hook_event_name: Array(9).fill(verdict),
    MAIN: [
      [...send('Task ONE'), ...send('Task TWO')],
      skill('fork'),
      bash('seq 30000'),
      (request) => use('Read', { file_path: longOutput(request), limit: 1 }),
      say('nearly'),
      write('four', '4'),
    ],
    'Task ONE': [write('one', '1')],
    'Task TWO': [write('two', '2')],
    FORKED: [write('three', '3')],
  });
  expect((await record(root, model)).outcomes).toEqual([['pass']]);
  const { asides, turns } = JSON.parse(textOf(root));
  expect([asides.length, turns[3].calls]).toEqual([
    5,
    [{ tool: 'Read', input: { file_path: expect.stringMatching(/^\$\{case:made-\d\}$/), limit: 1 } }],
  ]);
  expect((await replay(root)).outcomes).toEqual([['pass']]);

  const after = (files) => {
    const copy = folder();
    cpSync(root, copy, { recursive: true });
    return replay(writeFiles(copy, files));
  };
  const narrowed = await after({
    'agents/scribe.md': '---\nname: scribe\ndescription: Writes.\ntools: Read\n---\nYou write one file.\n',
  });
  expect([narrowed.code, narrowed.outcomes[0][1]]).toEqual([
    1,
    expect.stringMatching(/^Write .* of aside \d, worked and now fails/),
  ]);
  const reworded = await after({
    'agents/scribe.md': '---\nname: scribe\ndescription: Writes.\n---\nYou write nothing.\n',
  });
  expect([reworded.code, reworded.results[0].recording.changed]).toEqual([2, ['agents/scribe.md (text)']]);
  const asking = await after({
    'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ type: 'prompt', prompt: 'Tidy?' }] }] } },
  });
  expect([asking.code, asking.results[0].recording.changed]).toEqual([2, ['hooks/hooks.json (prompt of a hook)']]);
});

test('--record keeps only what passes and replays, and --stale pays only for stale and new cases', async () => {
  const greeting = (id) => echo(id, `GREET ${id}`, { skillUsed: 'greet' });
  const cases = [
    greeting('a'),
    echo('b', 'LEAVE b', { skillUsed: 'leave' }),
    echo('failing', 'LEAVE', { equals: 'bye' }),
  ];
  const root = folder({
    ...PLUGIN,
    [DATASET]: jsonl(...cases, echo('random', 'RANDOM', { contains: ['done'] }, { allowedTools: ['Bash'] })),
  });
  const RANDOM = [bash('mktemp'), (request) => bash(`cat ${resultsOf(request)[0].content.trim()}`)];
  const model = await startScripted({ GREET: [skill('greet')], LEAVE: [skill('leave')], RANDOM });
  expect((await record(root, model)).outcomes.map((each) => each.slice(0, 2))).toEqual([
    ['pass'],
    ['pass'],
    ['fail', expect.any(String)],
    ['error', expect.stringMatching(/^it passed, but was not recorded: its replay differs: Bash/)],
  ]);
  expect(readdirSync(join(root, 'evals/recordings'))).toEqual(['a.json', 'b.json']);

  writeFiles(root, {
    'skills/leave/SKILL.md': `${skillText('leave')}Then wave.`,
    [DATASET]: jsonl(cases[0], cases[1], greeting('New one')),
  });
  const states = ({ code, results }) => [code, ...results.map(({ recording }) => recording.state)];
  expect(states(await replay(root))).toEqual([2, 'fresh', 'stale', 'missing']);
  model.requests.length = 0;
  expect(states(await record(root, model, ['--stale']))).toEqual([0, 'fresh', 'written', 'written']);
  expect([model.requests.length, JSON.stringify(model.requests).includes('GREET a')]).toEqual([4, false]);
  expect(states(await replay(root, ['--concurrency', '3']))).toEqual([0, 'fresh', 'fresh', 'fresh']);
});

test('a recording holds no secret, and a credential in the case still reaches a guard', async () => {
  const [planted, own, printed] = ['ghp_7Zr2mXv9LpK4tNc8WbY3hJd5', 'the-token-of-the-user', 'q1Zr2mXv9LpK4tNc8WbY3hJd'];
  const root = folder({
    ...PLUGIN,
    'hooks/hooks.json': { hooks: { PreToolUse: command(guard('ghp_7Zr'), 'Write') } },
    'bin/login': `#!/bin/sh\necho API_TOKEN=${printed}`,
    [DATASET]: jsonl(
      echo('a', `SAVE ${planted}`, { fileCreated: 'used' }, { env: { GH: '${GH}' }, allowedTools: ['Bash', 'Write'] }),
    ),
  });
  const SAVE = [
    use('Write', { file_path: 'key', content: planted }),
    bash('login'),
    bash(`test "$(printenv GH)" = ${own} && touch used`),
    say(`${printed} ${own}`),
  ];
  expect((await record(root, await startScripted({ SAVE }), [], { GH: own })).outcomes).toEqual([['pass']]);
  for (const secret of [planted, own, printed, 'made-up-key', '/tmp']) expect(textOf(root)).not.toContain(secret);
  expect((await replay(root, [], { GH: 'another-users-token' })).outcomes).toEqual([['pass']]);
});

test('what a hook says of the machine is compared only once the plugin has changed', async () => {
  const root = folder({
    ...PLUGIN,
    'hooks/hooks.json': { hooks: { SessionStart: command('echo "You are on $SYSTEM."') } },
    [DATASET]: jsonl(echo('a', 'hi', { equals: 'ok' }, { env: { SYSTEM: '${SYSTEM}' } })),
  });
  await record(root, await startModel(), [], { SYSTEM: 'Linux' });
  const codeAfter = async (files) => (await replay(writeFiles(root, files), [], { SYSTEM: 'macOS' })).code;
  expect([await codeAfter({ 'README.md': 'New.' }), await codeAfter({ 'words.txt': 'New.' })]).toEqual([0, 2]);
});

test("a lone skill's triggers and evals replay under another folder name, with the verdict that still holds", async () => {
  const evals = (expectation) => ({ evals: [{ id: 1, prompt: 'TASK', expectations: [expectation] }] });
  const files = {
    'SKILL.md': '---\ndescription: Shouts.\nallowed-tools: Bash\n---\nShout the name.\n',
    'evals/evals.json': { skill_name: 'shout', ...evals('It is in capitals') },
    'evals/triggers.json': {
      skill_name: 'shout',
      runs_per_query: 2,
      queries: [
        { query: 'TASK', should_trigger: true },
        { query: 'Other', should_trigger: false },
      ],
    },
  };
  const root = folder(files);
  const name = basename(root);
  const model = await startModel((request) => {
    const prompt = promptOf(request);
    if (!request.tools?.length)
      return say(
        JSON.stringify(Object.fromEntries(readPrompt(prompt).ids.map((id) => [id, { reason: 'seen', score: 1 }]))),
      );
    const steps = [
      use('Skill', { skill: `${name}:${name}` }),
      bash('pwd; echo "$WORD"'),
      use('Agent', { description: 'Look', prompt: 'Look' }),
    ];
    return (prompt.includes('TASK') && steps[resultsOf(request).length]) || say('ADA');
  });
  const paths = ['evals/evals.json', 'evals/triggers.json'];
  expect((await record(root, model, paths)).outcomes).toEqual([['pass'], ['pass'], ['pass']]);
  const elsewhere = folder(files);
  cpSync(join(root, 'evals/recordings'), join(elsewhere, 'evals/recordings'), { recursive: true });
  const { outcomes, results, triggers } = await replay(elsewhere, paths);
  expect([outcomes, results[0].score, triggers[0].recall.count]).toEqual([[['pass'], ['pass'], ['pass']], 1, 1]);

  writeFiles(elsewhere, { 'evals/evals.json': { skill_name: 'shout', ...evals('It is polite') } });
  const rejudged = await replay(elsewhere, paths);
  expect([rejudged.code, rejudged.outcomes[0][1]]).toEqual([2, expect.stringContaining('the judge has not seen')]);
  writeFiles(elsewhere, { 'SKILL.md': files['SKILL.md'].replace('the name', 'nothing') });
  const states = async () =>
    (await replay(elsewhere, ['evals/triggers.json'])).results.map(({ recording }) => recording.state);
  expect(await states()).toEqual(['fresh', 'fresh']);
  writeFiles(elsewhere, { 'SKILL.md': files['SKILL.md'].replace('Shouts', 'Whispers') });
  expect(await states()).toEqual(['stale', 'stale']);
});

test.each([
  [
    {
      turns: [{ calls: [{ tool: 'Write', input: { file_path: '${case:project}/a', content: 'x' } }] }, { text: 'ok' }],
    },
    0,
    /^pass$/,
  ],
  [
    { turns: [{ calls: [{ tool: 'Write', input: { file_path: 'a', content: 'x' } }] }] },
    2,
    /asked for turn 2, which the recording lacks/,
  ],
  [
    { turns: [{ calls: [{ tool: 'Write', input: { file_path: 'a', content: 'x' }, fails: true }] }, { text: 'ok' }] },
    2,
    /failed and now works/,
  ],
  [
    {
      turns: [
        { calls: [{ tool: 'Write', input: { file_path: 'a', content: 'x' } }] },
        { text: 'ok' },
        { text: 'more' },
      ],
    },
    2,
    /turn 3 of the session was never asked for/,
  ],
])('a recording can be written by hand (%#)', async (recording, code, failure) => {
  const root = folder({
    ...PLUGIN,
    [DATASET]: jsonl(echo('a', 'hi', { fileCreated: 'a' })),
    [RECORDING]: { version: 1, ...recording },
  });
  const replayed = await replay(root);
  expect([replayed.code, replayed.outcomes[0].join()]).toEqual([code, expect.stringMatching(failure)]);
});

test("our own plugin's recording replays", async () => {
  const { code, outcomes } = await replay(projectRoot, ['evals/agent/plugin.jsonl', '--no-trace']);
  expect([code, outcomes]).toEqual([0, [['pass']]]);
});
