import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { pluginFolder } from '../support/lint.ts';
import { command } from '../support/runtime.ts';
import { serverWith } from '../support/servers.ts';
import { DATASET, echo, jsonl, run, skillText } from './support.ts';

const each = (input, wanted, more) => ({ input, expect: wanted, ...more });
const numbered = (cases) => cases.map((one, i) => ({ id: `c${i}`, ...one }));
const rootWith = (files, cases) => pluginFolder({ ...files, [DATASET]: jsonl(...numbered(cases)) });
const outcomesOf = async (files, cases) => (await run(rootWith(files, cases))).outcomes;

const SHIP = {
  'skills/ship/SKILL.md': skillText('ship'),
  'skills/ship/ship.sh': '[ "$1" = --tag ] || { echo "no tag" >&2; exit 3; }; echo "shipped $2"; echo "$2" > shipped',
};
const ship = (words, wanted) => each({ run: `sh "\${CLAUDE_SKILL_DIR}/ship.sh" ${words}` }, wanted, { skill: 'ship' });

describe('a command', () => {
  test('runs in the project, and is checked by its output, its exit and its files', async () => {
    const cases = [
      ship('--tag v1', { contains: ['shipped v1'], exitSuccess: true, fileContains: { shipped: 'v1' } }),
      ship('', { contains: ['no tag'], exitSuccess: false, fileNotCreated: 'shipped' }),
      ship('', { contains: ['no tag'] }),
      ship('--tag v1', { fileNotCreated: ['shipped', 'other'] }),
    ];
    expect(await outcomesOf(SHIP, cases)).toEqual([
      ['pass'],
      ['pass'],
      ['fail', 'the command exited with code 3'],
      ['fail', 'fileNotCreated: "shipped" is there'],
    ]);
  });

  test('containsMost takes half of its texts', async () => {
    const cases = [
      ['ONE', 'six'],
      ['one', 'six', 'ten'],
    ].map((containsMost) => each({ run: 'echo one' }, { containsMost }));
    expect(await outcomesOf(SHIP, cases)).toEqual([
      ['pass'],
      ['fail', 'containsMost: the output lacks 2 of 3: "six", "ten"'],
    ]);
  });

  test('a failure shows what was observed', async () => {
    const cwd = rootWith(SHIP, [each({ run: 'touch ~/left; pwd >&2; exit 4' }, { exitSuccess: true })]);
    const { code, stderr } = await cli(['cases', 'run', '--no-sandbox'], { cwd });
    expect([code, stderr.split('\n\n')[0].split(/\n */).slice(2)]).toEqual([
      1,
      [
        'exitSuccess: the command exited with code 4',
        'ran (exit 4): touch ~/left; pwd >&2; exit 4',
        'stderr: ${CLAUDE_PROJECT_DIR}',
        'wrote: ~/left',
        'output: ${CLAUDE_PROJECT_DIR}',
      ],
    ]);
  });

  test('one that never ran, or never ends, is not the failure that a case expects', async () => {
    const fails = (line, more) => each({ run: line }, { exitSuccess: false }, more);
    const cases = [fails('"${CLAUDE_PLUGIN_ROOT}/gone.sh"'), fails('sleep 30', { timeoutSeconds: 0.2 })];
    expect(await outcomesOf(SHIP, cases)).toEqual([
      ['fail', expect.stringMatching(/^the command never ran: .*\$\{CLAUDE_PLUGIN_ROOT\}\/gone.sh/)],
      ['fail', 'it was still running after 0.2 s'],
    ]);
  });

  test('a package that users would get, and this checkout lacks, leaves no verdict', async () => {
    const files = { 'a.cjs': "require('left-out')", 'package.json': { dependencies: { 'left-out': '1' } } };
    const cases = [each({ run: 'node "${CLAUDE_PLUGIN_ROOT}/a.cjs"' }, { exitSuccess: true })];
    const packages = { '': files['package.json'], 'node_modules/left-out': { version: '1.0.0' } };
    const locked = { ...files, 'package-lock.json': { lockfileVersion: 3, packages } };
    expect([(await run(rootWith(locked, cases))).code, (await run(rootWith(files, cases))).code]).toEqual([2, 1]);
  });

  test('file checks look in the home and the data folder too', async () => {
    const input = { run: 'mkdir ~/a; echo hi | tee "${CLAUDE_PLUGIN_DATA}/b" log-${CLAUDE_SESSION_ID}' };
    const wanted = [
      { fileContains: { '${CLAUDE_PLUGIN_DATA}/b': 'hi' }, fileCreated: 'log-${CLAUDE_SESSION_ID}' },
      { fileNotCreated: ['~/a', '~/b'] },
      { fileNotCreated: '$HOME/a' },
    ];
    expect(
      await outcomesOf(
        SHIP,
        wanted.map((one) => each(input, one)),
      ),
    ).toEqual([
      ['pass'],
      ['fail', 'fileNotCreated: "~/a" is there'],
      ['error', 'fileNotCreated: it cannot look for "$HOME/a"'],
    ]);
  });
});

const ADD = {
  name: 'add',
  inputSchema: {
    type: 'object',
    properties: { text: { type: 'string' }, list: { enum: ['a', 'b'] } },
    required: ['text'],
  },
};
const NOTES = serverWith({
  tools: [ADD],
  code: `if (method === 'tools/call') {
    const { text } = params.arguments;
    if (text === 'crash') throw new Error('out of ink');
    if (text === 'hang') return;
    return answer({ content: [{ type: 'text', text: text ? 'saved ' + (waiting = [waiting, text].join('')) : 'empty' }], isError: !text });
  }`,
});
const add = (text, wanted, more) => each({ server: 'notes', tool: 'add', arguments: { text } }, wanted, more);

describe('a tool', () => {
  test('gives its text, and an error fails a case that does not expect one', async () => {
    const cases = [
      add('milk', { equals: 'saved milk' }),
      add('', { contains: ['empty'] }),
      add('', { contains: ['empty'], exitSuccess: false }),
    ];
    expect(await outcomesOf(NOTES, cases)).toEqual([['pass'], ['fail', 'the tool gave an error'], ['pass']]);
  });

  test('no tool, no server, a crash and a hang are not the error that a case expects', async () => {
    const fails = { exitSuccess: false };
    const { outcomes, cases } = await run(
      rootWith(NOTES, [
        each({ server: 'notes', tool: 'put' }, fails),
        each({ server: 'note', tool: 'add' }, fails),
        add('crash', fails),
        add('hang', fails, { timeoutSeconds: 1 }),
      ]),
    );
    expect(outcomes).toEqual([
      ['fail', 'the server has no tool "put"; it offers add'],
      ['fail', 'demo has no server "note"; did you mean "notes"?'],
      ['fail', 'the server ended: it exited with code 1'],
      ['fail', 'the server gave no answer in 1 s'],
    ]);
    expect(cases.results[2].observed).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('out of ink') });
  });

  test('a server alone is asked for its tools', async () => {
    const offers = (toolsOffered) => each({ server: 'notes' }, { toolsOffered });
    const older = { add: { properties: { note: {}, list: { enum: ['a', 'c'] } } } };
    expect(await outcomesOf(NOTES, [offers(['add']), offers(['add', 'drop']), offers(older)])).toEqual([
      ['pass'],
      ['fail', 'toolsOffered: the tool "drop" is gone'],
      [
        'fail',
        'toolsOffered: in the tool "add", the parameter "note" is gone',
        'toolsOffered: in the tool "add", "list" no longer takes "c"',
        'toolsOffered: in the tool "add", the parameter "text" is now required',
      ],
    ]);
  });

  test('a remote server gives no verdict', async () => {
    const files = { '.mcp.json': { notes: { type: 'http', url: 'http://127.0.0.1:1/' } } };
    const { code, outcomes } = await run(rootWith(files, [add('milk', { exitSuccess: true })]));
    expect([code, outcomes]).toEqual([
      2,
      [['error', 'the server was not started: a remote server is never contacted']],
    ]);
  });
});

describe('steps', () => {
  const hooks = {
    Stop: [{ hooks: [command('if [ -n "$(git status --porcelain)" ]; then echo dirty >&2; exit 2; fi')] }],
  };
  const NAG = { 'hooks/hooks.json': { hooks } };
  const stop = (decision) => each({ event: 'Stop' }, { decision });
  const sh = (line) => ({ input: { run: line } });

  test('share their project, and a command can use git', async () => {
    const steps = [stop('none'), sh('touch a'), stop('deny'), sh('git add a && git commit -qm a'), stop('none')];
    const { outcomes, cases } = await run(rootWith(NAG, [{ steps }]));
    expect([outcomes, cases.results[0].target]).toEqual([[['pass']], 'plugin']);
  });

  test('end at the first that fails, and one with no checks must succeed', async () => {
    const cases = [{ steps: [sh('true'), stop('deny'), sh('false')] }, { steps: [sh('false'), stop('none')] }];
    expect(await outcomesOf(NAG, cases)).toEqual([
      ['fail', 'step 2: decision: expected deny, got none'],
      ['fail', 'step 1: the command exited with code 1'],
    ]);
  });

  test('an event with no hook may prepare for a check, but is no case', async () => {
    const start = { input: { event: 'SessionStart' } };
    expect(await outcomesOf(NAG, [{ steps: [start, stop('none')] }, { steps: [start] }])).toEqual([
      ['pass'],
      ['fail', 'it tests nothing: demo has no hook that Claude Code would run on SessionStart'],
    ]);
  });

  test('share a transcript, which holds what came before', async () => {
    const script = `grep -o 'the prompt\\|npm test\\|notes.md' "$(sed 's/.*"transcript_path":"//; s/".*//')" | uniq >&2; exit 2`;
    const steps = [
      { input: { event: 'UserPromptSubmit', prompt: 'the prompt' } },
      { input: { event: 'PostToolUse', tool_name: 'Write', tool_input: { file_path: 'notes.md' } } },
      sh('echo npm test'),
      each({ event: 'Stop' }, { regex: 'the prompt notes.md npm test$' }),
    ];
    const files = { 'hooks/hooks.json': { hooks: { Stop: [{ hooks: [command(script)] }] } } };
    expect(await outcomesOf(files, [{ steps }])).toEqual([['pass']]);
  });

  test('share their servers, which the next case starts afresh', async () => {
    const steps = [add('a'), add('', { exitSuccess: false }), add('b', { equals: 'saved ab' })];
    expect(await outcomesOf(NOTES, [{ steps }, add('c', { equals: 'saved c' })])).toEqual([['pass'], ['pass']]);
  });

  test('a variation comes after the steps before it', async () => {
    const guard = { PreToolUse: [{ hooks: [command('if [ -e armed ]; then exit 2; fi')] }] };
    const push = each({ event: 'PreToolUse', tool_input: { command: 'git push' } }, { decision: 'deny' });
    const { code } = await run(
      rootWith({ 'hooks/hooks.json': { hooks: guard } }, [{ steps: [sh('touch armed'), push] }]),
    );
    expect(code).toBe(0);
  });

  test('a .json list holds such cases too', async () => {
    const list = numbered([{ steps: [sh('touch a'), stop('deny')] }, each({ run: 'echo hi' }, { equals: 'ho' })]);
    const { cases } = await run(pluginFolder({ ...NAG, 'evals/cases/a.json': list }));
    expect(cases.results.map(({ status, line }) => [status, line > 1])).toEqual([
      ['pass', true],
      ['fail', true],
    ]);
  });
});

describe('reading', () => {
  const OK = { exitSuccess: true };
  const LS = each({ run: 'ls' }, OK);

  test('with a prompt, fields of these names stay with the target', async () => {
    const own = { ...echo('a'), input: { prompt: 'hello', run: 1, tool: 'x' }, steps: 3 };
    expect((await run(rootWith(SHIP, [own]), ['--target', 'echo'])).outcomes).toEqual([['pass']]);
  });

  test.each([
    [{ ...LS, setup: 'git init' }, 'has the unknown key "setup"'],
    [each({ run: 'ls', setup: 'x' }, OK), 'input has the unknown key "setup"'],
    [each({ server: 'notes', tool: 'add', args: {} }, OK), 'input has the unknown key "args"'],
    [{ steps: [LS], setup: 'x' }, 'has the unknown key "setup"'],
    [{ steps: [{ ...LS, setup: 'x' }] }, 'steps[0] has the unknown key "setup"'],
    [{ steps: [{ ...LS, files: {} }] }, 'it belongs at another level of the case'],
    [{ steps: [each({ event: 'Stop', files: {} })] }, 'is not a field of Stop'],
    [{ steps: [each({ prompt: 'hi' })] }, 'has the unknown key "prompt"'],
    [{ steps: [each({})] }, 'needs "event", "run" or "server"'],
    [{ steps: [LS], expect: OK }, 'expect belongs in one of the "steps"'],
    [{ steps: [] }, 'steps must'],
    [{ steps: [each({ run: 'ls' }, {})] }, 'asserts nothing'],
    [each({ run: 'ls' }), 'lacks "expect"'],
    [each({ run: 'ls', server: 'notes' }, OK), 'has the unknown key "server"'],
    [each({ tool: 'add' }, OK), 'needs "server"'],
    [each({ server: 'notes', arguments: {} }, OK), 'has "arguments", but no "tool"'],
    [each({ run: 'ls' }, { decision: 'none' }), 'checks hooks'],
    [each({ run: 'ls' }, { toolNotUsed: 'Bash' }), 'checks an agent'],
    [each({ run: 'ls' }, { toolsOffered: ['add'] }), 'must be a "server" alone'],
    [each({ server: 'notes' }, { toolsOffered: [] }), 'asserts nothing'],
    [each({ run: 'ls' }, { fileNotCreated: '*.tmp' }), 'is a pattern'],
    [each({ run: 'ls ${CLAUDE_SKILL_DIR}' }, OK), 'so set "skill" beside it'],
    [{ ...LS, skill: 'shop' }, 'demo has no skill named "shop"; did you mean "ship"?'],
  ])('refuses %j', async (one, message) => {
    const { code, stderr } = await run(rootWith(SHIP, [one]));
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).toContain(`${DATASET}:1`);
  });
});
