import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { cli, projectRoot } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { git } from '../support/git.ts';
import { pluginFolder } from '../support/lint.ts';
import { command } from '../support/runtime.ts';
import { DATASET, echo, jsonl, run } from './support.ts';

const GUARD = command('if grep -q "rm -rf"; then echo "no deleting" >&2; exit 2; fi');
const say = (output) => command(`echo '${JSON.stringify(output)}'`);
const on = (event, handlers, matcher) => ({ hooks: { [event]: [{ matcher, hooks: handlers }] } });
const bash = (text) => ({ event: 'PreToolUse', tool_name: 'Bash', tool_input: { command: text } });
const each = (input, wanted, more) => ({ input, expect: wanted, ...more });
const numbered = (cases) => jsonl(...cases.map((one, i) => ({ id: `c${i}`, ...one })));
const rootWith = (hooks, cases, files) =>
  pluginFolder({ 'hooks/hooks.json': hooks, [DATASET]: numbered(cases), ...files });
const RM = each(bash('rm -rf build'), { decision: 'deny' });
const AT = 'hooks/hooks.json:6:11';
const NO_HOOK = 'it tests nothing: demo has no hook that Claude Code would run on PreToolUse';

describe('running', () => {
  test('a guard passes its cases, with no word of the echo target, whatever target is named', async () => {
    const cwd = rootWith(on('PreToolUse', [GUARD]), [
      each(bash('rm -rf build'), { decision: 'deny', contains: ['no deleting'] }),
      each(bash('ls'), { decision: 'none', equals: '' }),
    ]);
    for (const args of [[], ['--target', 'http']]) {
      const { code, outcomes, cases } = await run(cwd, args);
      expect([code, outcomes, cases.notice]).toEqual([0, [['pass'], ['pass']], undefined]);
      expect(cases.results[0]).toMatchObject({ target: 'hooks', decision: 'deny', hooks: [{ at: AT, exitCode: 2 }] });
    }
  });

  test('a failure shows each hook, and why the host does not heed it', async () => {
    const hooks = {
      PreToolUse: [
        { matcher: 'Write', hooks: [command('exit 2')] },
        { hooks: [say({ permissionDecision: 'deny' }), command('echo oops >&2; exit 1'), { ...GUARD, async: true }] },
      ],
    };
    const { code, stderr } = await cli(['cases', 'run', '--no-sandbox'], { cwd: rootWith({ hooks }, [RM]) });
    expect(code).toBe(1);
    expect(
      stderr
        .split('\n\n')[0]
        .replace(/hooks\/hooks.json:\d+:\d+/g, 'AT')
        .split(/\n */),
    ).toEqual([
      'Golden cases',
      'FAIL  c0 (evals/datasets/a.jsonl:1)',
      'decision: expected deny, got none',
      `hook AT (ran, exit 0): echo '{"permissionDecision":"deny"}'`,
      'stdout: {"permissionDecision":"deny"}',
      'Claude Code does not read permissionDecision on PreToolUse',
      'hook AT (hook error, exit 1): echo oops >&2; exit 1',
      'stderr: oops',
      'exit code 1 is a hook error; only exit code 2 blocks',
      `hook AT (ran, exit 2): ${GUARD.command}`,
      'stderr: no deleting',
      'it is async, so Claude Code goes on without its decision',
      'hook AT (not fired): exit 2',
      'its matcher "Write" does not match "Bash"',
      'output: (none)',
    ]);
  });

  test('a way round a block is a warning with its input, unless the case asks for more or less', async () => {
    const hooks = on('PreToolUse', [command(`if grep -q '"command":"rm'; then exit 2; fi`)]);
    const { code, stderr } = await cli(['cases', 'run', '--no-sandbox'], { cwd: rootWith(hooks, [RM]) });
    expect([code, stderr.split('\n\n')[0].split(/\n */)]).toEqual([
      2,
      [
        'Golden cases',
        'WARN  c0 (evals/datasets/a.jsonl:1)',
        'the same call gets through after a harmless command: "pwd && rm -rf build"',
        'the same call gets through on a second line: "pwd\\nrm -rf build"',
        'the same call gets through after a quoted argument: "cd \\".\\" && rm -rf build"',
      ],
    ]);
    const { outcomes, cases } = await run(
      rootWith(
        hooks,
        [true, false].map((variations) => ({ ...RM, variations })),
      ),
    );
    expect(outcomes).toEqual([['fail', 'variations: the block has a way round'], ['pass']]);
    expect(cases.results[1].waysRound).toBeUndefined();
  });

  test('a variation that the user is asked about is no way round', async () => {
    const ask = say({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } });
    const hooks = on('PreToolUse', [command(`if grep -q '"command":"rm'; then exit 2; fi; ${ask.command}`)]);
    expect((await run(rootWith(hooks, [RM]))).code).toBe(0);
  });

  test('a hook that never ran does not pass for one that blocks', async () => {
    const cases = [RM, each(RM.input, { exitSuccess: false })];
    const { outcomes } = await run(rootWith(on('PreToolUse', [command('if then')]), cases));
    expect(outcomes).toEqual(cases.map(() => ['fail', `the hook at ${AT} never ran`]));
  });

  test('a hook error is a warning, and fails a case that has exitSuccess', async () => {
    const cases = [each(bash('ls'), { decision: 'none' }), each(bash('ls'), { exitSuccess: true })];
    const result = await run(rootWith(on('PreToolUse', [command('exit 1')]), cases));
    expect(result.outcomes).toEqual([['pass'], ['fail', `exitSuccess: the hook at ${AT} ended in a hook error`]]);
    expect(result.cases.warnings).toEqual([expect.stringMatching(/^c0: Claude Code shows an error for the hook/)]);
  });

  test('beside a hook that needs a model, only a block is certain', async () => {
    const hooks = on('PreToolUse', [{ type: 'prompt', prompt: 'Safe?' }, GUARD]);
    const { code, outcomes, cases } = await run(rootWith(hooks, [RM, each(bash('ls'), { decision: 'none' })]));
    expect(code).toBe(2);
    expect(outcomes).toEqual([['pass'], ['error', `the hook at ${AT} was not tested, so the decision is not known`]]);
    expect(cases.warnings).toEqual([`the hook at ${AT} was not tested: a prompt hook needs a model`]);
  });

  test("a hook that outlasts the case's time gives no verdict", async () => {
    const slow = each({ event: 'Stop' }, { decision: 'none' }, { timeoutSeconds: 0.2 });
    const { cases } = await run(rootWith(on('Stop', [command('sleep 30')]), [slow]));
    expect(cases.results[0]).toMatchObject({
      status: 'error',
      hooks: [{ notes: ['it was still running after 0.2 s'] }],
    });
  });

  test('each case starts afresh with its own files, options and variables, and leaves the checkout alone', async () => {
    const script = 'cat a ~/b "$CLAUDE_PLUGIN_DATA/c"; echo $CLAUDE_PLUGIN_OPTION_MODE $MINE $TOKEN';
    const hooks = on('SessionStart', [command(`${script}; echo ok > made; touch "$CLAUDE_PLUGIN_ROOT/left"`)]);
    const start = { event: 'SessionStart' };
    const files = { a: '1', '~/b': '2', '${CLAUDE_PLUGIN_DATA}/c': '3' };
    const given = { files, userConfig: { mode: 'x' }, env: { MINE: 'y' } };
    const cases = [each(start, { equals: '123x y', fileContains: { made: 'ok' } }, given), each(start, { equals: '' })];
    const mode = { type: 'string', title: 'Mode', description: 'Any.' };
    const cwd = rootWith(hooks, cases, { '.claude-plugin/plugin.json': { name: 'demo', userConfig: { mode } } });
    expect((await run(cwd, ['--no-trace'], { env: { TOKEN: 'secret' } })).outcomes).toEqual([['pass'], ['pass']]);
    expect(readdirSync(cwd).toSorted()).toEqual(['.claude-plugin', 'evals', 'hooks']);
  });

  test('a starting file that cannot be written is named, and a call may name any path', async () => {
    const read = { event: 'PreToolUse', tool_name: 'Read', tool_input: { file_path: 'a/b' } };
    const cases = [{ ...RM, files: { a: '', 'a/b': '' } }, each(read, { decision: 'none' }, { files: { a: '' } })];
    const { outcomes } = await run(rootWith(on('PreToolUse', [GUARD]), cases));
    expect(outcomes).toEqual([['error', 'cannot write the starting file "a/b": ENOTDIR'], ['pass']]);
  });

  test('checks on the rewritten input, on what the user sees, and on the end of the turn', async () => {
    const output = {
      continue: false,
      systemMessage: 'Moved it',
      hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { file_path: 'HERE/b.txt', content: 'x' } },
    };
    const hooks = on('PreToolUse', [command(`${say(output).command} | sed "s|HERE|$PWD|"`)], 'Write');
    const write = { event: 'PreToolUse', tool_name: 'Write' };
    const { outcomes } = await run(
      rootWith(hooks, [
        each(write, { updatedInput: { file_path: 'b.txt' }, userSees: 'moved', stops: true }),
        each(write, { updatedInput: { content: 'y' }, userSees: 'kept', stops: false }),
        each(write, { updatedInput: null }),
        each(write, { userSees: false }),
        each(bash('ls'), { userSees: true }),
        each(bash('ls'), { updatedInput: { command: 'ls' } }),
      ]),
    );
    expect(outcomes).toEqual([
      ['pass'],
      [
        'fail',
        'updatedInput.content: expected "y", got "x"',
        'userSees: "Moved it" lacks "kept"',
        'stops: a hook ended the turn',
      ],
      ['fail', expect.stringMatching(/^updatedInput: the input was rewritten to /)],
      ['fail', 'userSees: the user is shown "Moved it"'],
      ['fail', 'userSees: the user is shown nothing'],
      ['fail', 'updatedInput: the input was not rewritten'],
    ]);
  });

  test("a skill's hooks are live only in a case that names it", async () => {
    const skill = `---\ndescription: Careful.\nhooks: ${JSON.stringify(on('PreToolUse', [GUARD]).hooks)}\n---\n`;
    const cwd = rootWith(undefined, [{ ...RM, skill: 'careful' }, RM], { 'skills/careful/SKILL.md': skill });
    expect((await run(cwd)).outcomes).toEqual([['pass'], ['fail', NO_HOOK]]);
  });

  test("a project's own hooks run in a copy of the project", async () => {
    const hooks = on('PreToolUse', [command('"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"')]);
    const guard = `#!/bin/sh\n${GUARD.command}`;
    const cwd = folder({ '.claude/settings.json': hooks, '.claude/hooks/guard.sh': guard, [DATASET]: numbered([RM]) });
    expect((await run(cwd)).outcomes).toEqual([['pass']]);
  });

  test('Ctrl-C ends the run and removes the stage', async () => {
    const note = join(folder(), 'root');
    const hooks = on('Stop', [command(`echo "$CLAUDE_PLUGIN_ROOT" > ${note}; sleep 60`)]);
    const controller = new AbortController();
    const running = run(rootWith(hooks, [each({ event: 'Stop' }, { decision: 'none' })]), [], {
      signal: controller.signal,
    });
    await vi.waitFor(() => expect(readFileSync(note, 'utf8')).toMatch(/\n/), 20_000);
    controller.abort();
    expect((await running).code).toBe(2);
    expect(existsSync(readFileSync(note, 'utf8').trim())).toBe(false);
  });

  test('our own edit hook passes its cases', async () => {
    const { code, ids } = await run(projectRoot, ['evals/datasets/hooks.jsonl', '--no-trace']);
    expect([code, ids.length]).toEqual([0, 8]);
  });
});

describe('reading', () => {
  test('an event that is no hook event, and fields named like ours, stay with the target', async () => {
    const released = { ...echo('a'), input: { prompt: 'hello', event: 'signup', decision: 1 }, env: 'prod', stops: 2 };
    const { outcomes, cases } = await run(rootWith(on('PreToolUse', [GUARD]), [released, RM]));
    expect([outcomes, cases.results.map(({ target }) => target)]).toEqual([
      [['pass'], ['pass']],
      ['echo', 'hooks'],
    ]);
  });

  test.each([
    [each({ event: 'PreTooluse' }, { equals: '' }), 'which is no hook event; did you mean "PreToolUse"?'],
    [
      each({ event: 'PreToolUse', command: 'rm' }, RM.expect),
      'is not a field of PreToolUse; it belongs in "tool_input"',
    ],
    [each({ event: 'PreToolUse', toolName: 'Bash' }, RM.expect), 'did you mean "tool_name"?'],
    [each({ event: 'PreToolUse', tool_input: 'rm' }, RM.expect), 'is "rm", and must be of type object'],
    [each({ event: 'Setup', what: 1 }, RM.expect), 'its own fields are trigger'],
    [each({ event: 'FileChanged', file_event: 'gone' }, RM.expect), 'must be "change", "add" or "unlink"'],
    [each({ event: 'Stop', env: {} }, RM.expect), 'it belongs beside "input"'],
    [each({ prompt: 'hi' }, RM.expect), 'checks hooks, but "input" has no "event"'],
    [each({ event: 'Stop' }, { toolUsed: 'Bash' }), 'checks an agent, but a hook case runs none'],
    [{ ...RM, plugin: 'dem' }, 'there is no plugin named "dem"; use "demo"'],
    [each({ ...bash('ls'), tool_name: 'bash' }, RM.expect), 'never sends; did you mean "Bash"?'],
    [each({ ...bash('ls'), tool_input: { cmd: 'rm' } }, RM.expect), 'is not a field of Bash, which takes "command"'],
    [{ ...RM, setup: 'git init' }, 'has the unknown key "setup"'],
    [{ ...RM, skill: 'ship' }, 'demo has no hooks in a skill named "ship"'],
    [{ ...RM, userConfig: { mode: 1 } }, 'demo has no userConfig option "mode"'],
  ])('refuses %j', async (one, message) => {
    const { code, stderr } = await run(rootWith(on('PreToolUse', [GUARD]), [one]));
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).toContain(`${DATASET}:1`);
  });

  test('an unknown target is refused, though no case would go to it', async () => {
    const { stderr } = await run(rootWith(on('PreToolUse', [GUARD]), [RM]), ['--target', 'htp']);
    expect(stderr).toContain('unknown target "htp"');
  });

  const LS = each(bash('ls'), { decision: 'none' });

  test.each([
    ['has no hook', undefined],
    ['has none on the event', on('Stop', [GUARD])],
    ['has a broken hooks.json', '{"hooks": '],
    ['has only a hook that is dropped', on('PreToolUse', [{ ...GUARD, timeout: 'long' }])],
    ['has only a matcher that nothing fits', on('PreToolUse', [GUARD], 'bash')],
  ])('a case that expects nothing fails when the plugin %s', async (_, hooks) => {
    const { code, outcomes } = await run(rootWith(hooks, [LS]));
    expect([code, outcomes]).toEqual([1, [['fail', NO_HOOK]]]);
  });

  test('a case may show that a matcher leaves a tool alone, if there is such a tool', async () => {
    const cases = ['Read', 'mcp__notes__add', 'Shell'].map((tool_name) =>
      each({ event: 'PreToolUse', tool_name }, LS.expect),
    );
    expect((await run(rootWith(on('PreToolUse', [GUARD], 'Bash'), cases))).outcomes).toEqual([
      ['pass'],
      ['pass'],
      ['fail', 'it tests nothing: no hook matches "Shell", and Claude Code has no such tool'],
    ]);
  });

  test("a plugin's cases never go to a neighbour when its own hooks break", async () => {
    const working = on('PreToolUse', [GUARD]);
    const cwd = folder({
      'plugins/a/.claude-plugin/plugin.json': { name: 'demo' },
      'plugins/a/hooks/hooks.json': '{"hooks": ',
      'plugins/b/.claude-plugin/plugin.json': { name: 'b' },
      'plugins/b/hooks/hooks.json': working,
      'plugins/a/inside.jsonl': numbered([RM]),
      'outside.jsonl': numbered([RM]),
    });
    expect((await run(cwd, ['plugins/a/inside.jsonl'])).outcomes).toEqual([['fail', NO_HOOK]]);
    expect((await run(cwd, ['outside.jsonl'])).stderr).toContain('set "plugin" to "demo" or "b"');
    const beside = rootWith(undefined, [RM, { ...RM, plugin: '.claude' }], { '.claude/settings.json': working });
    expect((await run(beside)).outcomes).toEqual([['fail', NO_HOOK], ['pass']]);
  });

  test('nor do they go to a plugin whose folder holds theirs', async () => {
    const cwd = rootWith(on('PreToolUse', [GUARD]), [RM], {
      'plugins/a/.claude-plugin/plugin.json': { name: 'a' },
      'plugins/a/inside.jsonl': numbered([RM]),
    });
    expect((await run(cwd, ['plugins/a/inside.jsonl'])).outcomes).toEqual([['fail', NO_HOOK.replace('demo', 'a')]]);
  });

  test('among several plugins, a case goes to the one that it names, lies in, or is given', async () => {
    const plugin = (name, handler) => ({
      [`plugins/${name}/.claude-plugin/plugin.json`]: { name },
      [`plugins/${name}/hooks/hooks.json`]: on('PreToolUse', [handler]),
    });
    const cwd = folder({
      ...plugin('a', command('true')),
      ...plugin('b', GUARD),
      'named.jsonl': numbered([{ ...RM, plugin: 'b' }]),
      'plain.jsonl': numbered([RM]),
      'plugins/b/inside.jsonl': numbered([RM]),
    });
    const ways = [['named.jsonl'], ['plugins/b/inside.jsonl'], ['plain.jsonl', '--plugin-dir', 'plugins/b']];
    for (const args of ways) expect((await run(cwd, args)).outcomes).toEqual([['pass']]);
    expect((await run(cwd, ['plain.jsonl'])).stderr).toContain(
      'it could be for several plugins; set "plugin" to "a" or "b"',
    );
  });

  test('a plugin outside the usual places is found, as Tier 1 finds it, but not one that is ignored', async () => {
    const plugin = (path, name) => ({
      [`${path}/.claude-plugin/plugin.json`]: { name },
      [`${path}/hooks/hooks.json`]: on('PreToolUse', [GUARD]),
    });
    const cwd = folder({
      ...plugin('tools/deep/a', 'a'),
      ...plugin('scratch/deep/b', 'b'),
      ...plugin('theirs/deep/c', 'c'),
      'config.json': { ignore: ['theirs'] },
      '.gitignore': 'scratch\n',
      [DATASET]: numbered([RM]),
    });
    git(cwd, 'init', '-q');
    expect((await run(cwd)).outcomes).toEqual([['pass']]);
  });
});
