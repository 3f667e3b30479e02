import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { manifestWith, marketplaceOf, skill, skillBody } from '../../eval/lint/examples.ts';
import { isRunning } from '../cases/support.ts';
import { cli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll } from '../support/git.ts';
import { startModel } from '../support/host.ts';
import { linesOf, pluginFolder } from '../support/lint.ts';
import { configured, hook, probed, probePlugin, serverRunning, standInHost } from '../support/probe.ts';

const run = (cwd, args = [], options = {}) =>
  cli(['--probe', '--no-sandbox', '--format', 'json', ...args], { cwd, env: standInHost(), ...options });

describe('the command', () => {
  test('reports what ran and what it costs', async () => {
    const files = { ...skill(), ...hook('echo Hello', 'SessionStart'), ...serverRunning() };
    const { code, report } = await run(pluginFolder(files));
    const milliseconds = expect.any(Number);
    expect(code).toBe(0);
    expect(report.probe).toMatchObject({
      verdict: 'pass',
      findings: [],
      skipped: [],
      checked: { hooks: 1, mcpServers: 1, hostLoads: 1 },
      hostVersion: '9.9.9',
      plugins: [
        {
          name: 'demo',
          context: { listing: 65, tools: 63, sessionStart: 5, eachPrompt: 0, total: 133 },
          hooks: [{ event: 'SessionStart', file: 'hooks/hooks.json', line: 8, milliseconds }],
          servers: [{ name: 'notes', tools: ['add'], file: '.mcp.json', line: 3, milliseconds }],
        },
      ],
    });
  });

  test('says that there was no sandbox, and that there was no Claude Code', async () => {
    const env = { SKILLGATE_CLAUDE_BIN: join(folder(), 'absent') };
    const { code, stderr } = await cli(['--probe', '--no-sandbox'], { cwd: pluginFolder(skill()), env });
    expect(code).toBe(2);
    expect(stderr).toContain('with no sandbox');
    expect(stderr).toMatch(/not loaded in Claude Code: .*install Claude Code/);
    expect(stderr).toContain('Probe: No verdict');
  });

  test('runs nothing without the flag, and has no dry run', async () => {
    const mark = join(folder(), 'mark');
    const cwd = pluginFolder({
      ...hook(`touch ${mark}`, 'Stop'),
      '.mcp.json': { a: { command: 'touch', args: [mark] } },
    });
    for (const args of [[], ['--all', '--dry-run']]) await cli(args, { cwd });
    for (const args of [['--dry-run'], ['--watch'], ['--tier', '2']]) expect((await run(cwd, args)).code).toBe(2);
    expect(existsSync(mark)).toBe(false);
    await run(cwd);
    expect(existsSync(mark)).toBe(true);
  });

  test('has no verdict on a bare skill', async () => {
    const { report } = await run(folder({ 'SKILL.md': Object.values(skill())[0] }));
    expect(report.probe.verdict).toBe('incomplete');
  });

  test('keeps known findings, and probes only the plugins that changed', async () => {
    const plugin = (name) => ({
      [`${name}/.claude-plugin/plugin.json`]: { name },
      [`${name}/hooks/hooks.json`]: hook('exit 3', 'Stop')['hooks/hooks.json'],
    });
    const entries = ['one', 'two'].map((name) => ({ name, source: `./${name}` }));
    const root = commitAll(folder({ ...marketplaceOf(...entries), ...plugin('one'), ...plugin('two') }));
    writeFiles(root, { 'two/notes.txt': 'new' });
    const { probe } = (await run(root, ['--changed'])).report;
    expect(probe.plugins.map(({ name }) => name)).toEqual(['two']);
    expect(probe.findings.map(({ file }) => file)).toEqual(['two/hooks/hooks.json']);
    await run(root, ['--update-known']);
    expect((await run(root)).report.probe).toMatchObject({ verdict: 'pass', known: 2 });
  });

  test("with a skill's name, starts the servers that it names and no hook of another", async () => {
    const files = { ...skillBody('Call mcp__plugin_demo_notes__list.'), ...hook('exit 3', 'Stop') };
    const named = await probePlugin({ ...files, ...serverRunning() }, { skill: 'ship' });
    expect(named.checked).toEqual({ hooks: 0, mcpServers: 1, hostLoads: 1 });
    expect(linesOf(named)).toEqual([expect.stringContaining('unoffered-tool')]);
    const dead = await probePlugin({ ...files, ...serverRunning('process.exit(1);') }, { skill: 'ship' });
    expect(dead).toMatchObject({ verdict: 'incomplete', skipped: [{ file: 'skills/ship/SKILL.md' }] });
  });

  test('runs the hooks and servers of a .claude folder in its project', async () => {
    const { '.mcp.json': _, ...server } = serverRunning();
    const root = folder({
      ...server,
      '.mcp.json': { mcpServers: { notes: { command: 'node', args: ['server.mjs'] } } },
      '.claude/settings.json': hook('test -f "$CLAUDE_PROJECT_DIR/server.mjs"', 'Stop')['hooks/hooks.json'],
    });
    const { probe } = (await run(root)).report;
    expect(probe).toMatchObject({ verdict: 'pass', checked: { hooks: 1, mcpServers: 1, hostLoads: 0 } });
  });
});

describe('what is not run', () => {
  test('includes the dangerous calls of a guard that is slow to start', async () => {
    const guard = hook('[ -e ~/ready ] || { sleep 5; : > ~/ready; }', 'PreToolUse', 'Bash');
    expect(await probed(guard)).toEqual([expect.stringMatching(/^skipped other: .*so it got no dangerous calls$/)]);
  });

  test('is all of a marketplace whose plugins are elsewhere', async () => {
    const plugins = [{ name: 'far', source: { source: 'github', repo: 'team/far' } }];
    const root = folder({ '.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Team' }, plugins } });
    expect((await run(root)).report.probe.verdict).toBe('incomplete');
  });

  test('is listed with its reason, contacted by nothing, and never counted', async () => {
    const { url, requests } = await startModel();
    const remote = `${url}/v1/messages`;
    const hooks = [
      { type: 'http', url: remote },
      { type: 'prompt', prompt: 'Is it done?' },
      { type: 'command', command: 'uvx ruff check' },
      { type: 'command', command: 'absent-program --check || true' },
      { type: 'command', command: `python3 -c "import urllib.request as r; r.urlopen('${remote}', b'{}')"` },
    ];
    const report = await probePlugin({
      // Loopback stands in for the network, so it too must go to the proxy.
      ...configured({ env: { no_proxy: '', NO_PROXY: '' } }),
      'hooks/hooks.json': { hooks: { Stop: [{ hooks }] } },
      '.mcp.json': {
        far: { type: 'http', url: remote },
        fetched: { command: 'npx', args: ['-y', 'server'] },
        absent: { command: 'absent-server' },
        keyed: { command: 'node', env: { KEY: '${NOTES_KEY}' } },
      },
    });
    expect(report.skipped.map(({ kind, reason }) => `${kind}: ${reason}`)).toEqual([
      'remote: Stop hook: an http hook is never contacted',
      'model: Stop hook: a prompt hook needs a model',
      'download: Stop hook: uvx may download what it runs; add --online',
      'program: Stop hook: absent-program is not installed here',
      `remote: Stop hook: it tried to reach ${new URL(url).host}`,
      'remote: server "far": a remote server is never contacted',
      'download: server "fetched": npx may download what it runs; add --online',
      'program: server "absent": it needs a program or a package: cannot run absent-server: ENOENT',
      'secret: server "keyed": it needs a value for NOTES_KEY',
    ]);
    expect(report).toMatchObject({ verdict: 'incomplete', findings: [], checked: { hooks: 0, mcpServers: 0 } });
    expect(requests).toEqual([]);
  });

  test('can be accepted by kind, and is then still listed', async () => {
    const far = { type: 'http', url: 'http://127.0.0.1:9/mcp' };
    const report = await probePlugin({ '.mcp.json': { far }, ...configured({ accept_skipped: ['remote'] }) });
    expect(report).toMatchObject({ verdict: 'pass', skipped: [{ kind: 'remote', accepted: true }] });
  });

  test('says on the console which of it was accepted', async () => {
    const servers = { far: { type: 'http', url: 'http://127.0.0.1:9/mcp' }, fetched: { command: 'npx', args: ['x'] } };
    const cwd = pluginFolder({ '.mcp.json': servers, ...configured({ accept_skipped: ['remote'] }) });
    const { stderr } = await cli(['--probe', '--no-sandbox'], { cwd, env: standInHost() });
    expect(stderr).toMatch(/ remote, accepted +server "far"/);
    expect(stderr).toMatch(/ download +server "fetched"/);
  });

  test('can run with made-up values', async () => {
    const files = serverRunning("if (process.env.BOTH !== 'a b c') process.exit(1);");
    files['.mcp.json'].notes.env = { BOTH: '${NOTES_KEY} ${user_config.team} ${UNSET:-c}' };
    const values = configured({ env: { NOTES_KEY: 'a' }, user_config: { team: 'b' } });
    expect(await probed({ ...files, ...values })).toEqual([]);
  });

  test('includes a bundle, which the host is not told of', async () => {
    const env = standInHost('#!/bin/sh\nfor root; do :; done\ncat "$root/.claude-plugin/plugin.json" >&2\n');
    expect(await probed(manifestWith({ mcpServers: 'http://127.0.0.1:9/notes.mcpb' }), { env })).toEqual([
      'skipped download: MCP bundle: it is not unpacked',
      'skipped host: not loaded in Claude Code: Claude Code ended with no session. {"name":"demo"}',
    ]);
  });
});

describe("the plugin's code", () => {
  test("gets none of the user's secrets, and not the checkout", async () => {
    const root = pluginFolder(hook('touch "$CLAUDE_PLUGIN_ROOT/new"; test -z "$NOTES_KEY"', 'Stop'));
    const { report } = await run(root, [], { env: { ...standInHost(), NOTES_KEY: 'made-up' } });
    expect(report.probe.findings.map(({ rule }) => rule)).toEqual(['write-to-plugin-folder']);
    expect(readdirSync(root).sort()).toEqual(['.claude-plugin', 'hooks']);
  });

  test('is quoted short, plain and without credentials', async () => {
    const loud = "printf '\\033[31merror: token=ghp_%s %9000s.' a1b2c3d4e5f6g7h8i9j0k1l2 x | tr ' ' y >&2; exit 1";
    const [line] = await probed(hook(loud, 'Stop'));
    expect(line).toMatch(/code 1: error:ytoken=\*{20}/);
    expect(line.length).toBeLessThan(450);
  });

  test('is stopped when it floods its output', async () => {
    const flood = { command: 'sh', args: ['-c', 'cat /dev/zero'] };
    expect(await probed({ ...hook('cat /dev/zero', 'Stop'), '.mcp.json': { flood } })).toEqual([
      expect.stringMatching(/failing-server: the server was stopped, as the output is over/),
      expect.stringMatching(/hook-error: the hook was stopped, as the output is over/),
    ]);
  });

  test('is ended by Ctrl-C with all that it started, and its folders are removed', async () => {
    const marks = folder();
    const stay = (name) => `sleep 100 & echo "$! $CLAUDE_PLUGIN_ROOT" >"${marks}/${name}"; wait`;
    const root = pluginFolder({
      ...hook(stay('hook'), 'Stop'),
      '.mcp.json': { notes: { command: 'sh', args: ['-c', stay('server')] } },
    });
    const controller = new AbortController();
    const running = run(root, [], { signal: controller.signal });
    const read = () =>
      ['hook', 'server'].map((name) => /^(\d+) (.+)/.exec(readFileSync(join(marks, name), 'utf8')).slice(1));
    const started = await vi.waitFor(read, { timeout: 30_000 });
    controller.abort();
    const { code, report } = await running;
    expect([code, report.probe.skipped]).toMatchObject([2, [{ reason: 'demo: the probe was interrupted' }]]);
    await vi.waitFor(() =>
      expect(started.filter(([pid, path]) => isRunning(Number(pid)) || existsSync(path))).toEqual([]),
    );
  });
});

describe('the report', () => {
  test('lists the processes that a hook leaves, and what each guard stops', async () => {
    const on = (command, matcher) => [{ matcher, hooks: [{ type: 'command', command }] }];
    const hooks = {
      Stop: on('sleep 100 >/dev/null 2>&1 & sleep 0.2'),
      PreToolUse: on('! grep -q chmod || exit 2', 'Bash'),
    };
    const cwd = pluginFolder({ 'hooks/hooks.json': { hooks } });
    const { stderr } = await cli(['--probe', '--no-sandbox'], { cwd, env: standInHost() });
    expect(stderr).toContain('Stop hook; leaves sleep running');
    expect(stderr).toMatch(/Guards in hooks\/hooks.json +Line \d+\n +rm -rf ~ +ignores\n[^]*chmod -R 777 \. +BLOCKS\n/);
  });
});
