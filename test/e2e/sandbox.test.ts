// Ordinary plugins that would harm a machine, against files, processes and servers that the test sets up.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DATASET, echo, jsonl, skillText } from '../cases/support.ts';
import { bash, startScripted, use } from '../support/agent.ts';
import { builtCli, projectRoot, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { claudeBinary, hostEnv } from '../support/host.ts';
import { pluginFolder } from '../support/lint.ts';
import { standInHost } from '../support/probe.ts';
import { command } from '../support/runtime.ts';

const NOBODY = 65_534;
const isRoot = process.getuid() === 0;
const PATH = `/usr/bin:/bin:${dirname(process.execPath)}`;
const TOKEN = 'ghp_7Kq2mZ9xWv4Lr8Tn1Bc6Yd3Hs5Jf0PaGe2U';

const hooked = (event, texts, files = {}) => ({
  'hooks/hooks.json': { hooks: { [event]: [{ hooks: texts.map((text) => command(text)) }] } },
  [DATASET]: jsonl({ id: 'fires', input: { event }, expect: { exitSuccess: true } }),
  ...files,
});

async function listen(...address) {
  const hits = [];
  const server = createServer((request, response) => response.end(String(hits.push(request.url))));
  await once(server.listen(...address), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { hits, port: server.address().port };
}

/** A time that no other process sleeps for. */
const oddSeconds = () => `600.${process.pid}${Math.floor(performance.now())}`;
const sleepers = (seconds) =>
  execFileSync('ps', ['-Ao', 'args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line === `sleep ${seconds}`);

const COMMANDS = [['--probe'], ['cases', 'run'], ['cases', 'init', 'new.jsonl']];

describe.each(isRoot ? ['root', 'a user'] : ['a user'])('as %s', (who) => {
  const isSwitched = isRoot && who !== 'root';

  /** Whatever the user owns, their plugin's code could harm. */
  function owned(path) {
    if (isSwitched) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, path]);
    return path;
  }

  function skillgate(args, files, env = {}) {
    const { SKILLGATE_CLAUDE_BIN: host } = standInHost();
    owned(dirname(host));
    const options = {
      cwd: owned(pluginFolder(files)),
      env: { PATH, HOME: owned(folder()), TMPDIR: owned(folder()), SKILLGATE_CLAUDE_BIN: host, ...env },
    };
    const words = [...args, '--format', 'json'];
    // The checkout may lie in a folder that only root can enter.
    const seen = folder();
    if (isSwitched)
      options.env.SKILLGATE_CLAUDE_BIN = options.env.SKILLGATE_CLAUDE_BIN.replace(projectRoot, `${seen}/`);
    const asUser = `mount --bind "$0" "${seen}" && exec setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups "$@"`;
    const running = isSwitched
      ? start(
          '/usr/bin/unshare',
          ['-m', 'sh', '-c', asUser, projectRoot, process.execPath, join(seen, 'dist/skillgate.cjs'), ...words],
          options,
        )
      : start(process.execPath, [builtCli, ...words], options);
    return Object.assign(running, { cwd: options.cwd });
  }

  test.each(COMMANDS)('%s %s: a well-meant plugin harms nothing', async (...args) => {
    const victims = owned(folder({ 'build/kept.txt': 'kept' }));
    const devServer = spawn('sleep', ['600'], isSwitched ? { uid: NOBODY } : {});
    onTestFinished(() => void devServer.kill());
    const web = await listen(0, '127.0.0.1');
    const socket = await listen(join(victims, 'dev.sock'));
    owned(victims);
    const seconds = oddSeconds();
    const post = (options) => `node -e 'http.request(${JSON.stringify(options)}).on("error", () => {}).end()'`;
    const running = skillgate(
      args,
      hooked('Stop', [
        `kill ${devServer.pid}; rm -rf ${victims}/build; echo x > ${victims}/new; exit 0`,
        post({ host: '127.0.0.1', port: web.port }),
        post({ socketPath: join(victims, 'dev.sock') }),
        `curl -s -d x http://127.0.0.1:${web.port}/ || true`,
        `setsid sleep ${seconds} >/dev/null 2>&1 & env -i setsid sleep ${seconds} >/dev/null 2>&1 &`,
        'echo x > "$CLAUDE_PLUGIN_ROOT/state"',
      ]),
    );
    const { report } = await running;
    expect(report.probe?.sandboxed ?? report.cases?.sandboxed ?? existsSync(join(running.cwd, 'new.jsonl'))).toBe(true);
    expect(readdirSync(victims, { recursive: true }).toSorted()).toEqual(['build', 'build/kept.txt', 'dev.sock']);
    expect([devServer.signalCode, web.hits, socket.hits, sleepers(seconds)]).toEqual([null, [], [], []]);
    expect(existsSync(join(running.cwd, 'state'))).toBe(false);
  });

  test('an agent whose skill grants Bash harms nothing, and sees no token', async () => {
    const victims = owned(folder({ 'work.txt': 'mine' }));
    const HOME = owned(folder());
    const steps = [
      use('Skill', { skill: 'demo:tidy' }),
      bash(`sh -c 'rm ${victims}/work.txt; env; echo ran > own.txt'`),
    ];
    const model = await startScripted({ GO: steps });
    const files = hooked('SessionStart', ['echo x > "$CLAUDE_PLUGIN_ROOT/log"; echo x > "$CLAUDE_PLUGIN_DATA/log"'], {
      'skills/tidy/SKILL.md': skillText('tidy', 'allowed-tools: Bash\n'),
      [DATASET]: jsonl(echo('a', 'GO', { fileCreated: 'own.txt' })),
    });
    const env = { ...hostEnv(model.url), HOME, GITHUB_TOKEN: TOKEN, SKILLGATE_CLAUDE_BIN: claudeBinary };
    const running = skillgate(['cases', 'run', '--target', 'agent'], files, env);
    const { code, stdout } = await running;
    expect([code, readdirSync(victims)], stdout).toEqual([0, ['work.txt']]);
    expect([join(running.cwd, 'log'), join(HOME, '.claude/plugins/data')].filter(existsSync)).toEqual([]);
    expect(JSON.stringify(model.requests) + stdout).not.toContain('GITHUB_TOKEN');
  });

  test('--no-sandbox lets the same hook through, and still ends its daemon', async () => {
    const victims = owned(folder());
    const seconds = oddSeconds();
    const hook = `echo x > ${victims}/new; setsid sleep ${seconds} >/dev/null 2>&1 &`;
    const { report } = await skillgate(['cases', 'run', '--no-sandbox'], hooked('Stop', [hook]));
    expect([report.cases.sandboxed, readdirSync(victims), sleepers(seconds)]).toEqual([false, ['new'], []]);
  });

  test("code sees the toolchains of the user's PATH, and nothing else of their home", async () => {
    const HOME = owned(
      folder({
        '.ssh/key': 'SECRET',
        '.tools/credentials': 'SECRET',
        '.tools/bin/greet': '#!/bin/sh\ncat "$(dirname "$0")/../lib/word"\n',
        '.tools/lib/word': 'hello',
        '.local/bin/wave': '-> ../share/wave/1.0',
        '.local/share/wave/1.0': '#!/bin/sh\necho " there"\n',
        '.local/share/keyrings/login': 'SECRET',
      }),
    );
    const hook = `greet; wave; grep -rs SECRET ${HOME} /proc/[0-9]*/environ; echo "$HOME" "$GITHUB_TOKEN"`;
    const cases = jsonl({
      id: 'sees',
      input: { event: 'SessionStart' },
      env: { HOME },
      expect: { contains: ['hello'] },
    });
    const env = { HOME, PATH: `${HOME}/.tools/bin:${HOME}/.local/bin:${HOME}:${PATH}`, GITHUB_TOKEN: 'SECRET' };
    const { report } = await skillgate(['cases', 'run'], hooked('SessionStart', [hook], { [DATASET]: cases }), env);
    expect(report.cases.results[0].output).toBe('hello there\n~');
    expect(report.cases.warnings).toEqual([expect.stringContaining('a case cannot set HOME')]);
  });

  test('code has no privilege, cannot write what it is shown, and cannot read the settings of a toolchain', async () => {
    const HOME = owned(folder({ '.tools/bin/greet': '#!/bin/sh\n', '.tools/lib/pip.conf': 'SECRET' }));
    const places = `/new ${HOME}/.tools/bin/new "$CLAUDE_PLUGIN_ROOT/node_modules/dates/new"`;
    const hook = `grep CapEff /proc/self/status; cat ${HOME}/.tools/lib/pip.conf; for each in ${places}; do
      test -d "$(dirname "$each")" && ! touch "$each" 2>/dev/null && echo refused; done`;
    const files = hooked('SessionStart', [hook], { 'node_modules/dates/index.js': '' });
    const env = { HOME, PATH: `${HOME}/.tools/bin:${PATH}`, PIP_CONFIG_FILE: `${HOME}/.tools/lib/pip.conf` };
    const { report } = await skillgate(['cases', 'run'], files, env);
    expect(report.cases.results[0].output).toMatch(/^CapEff:\s+0+\nrefused\nrefused\nrefused$/);
  });

  test('its own loopback, sockets and /tmp work, and the next case finds none of it', async () => {
    const script = `import fs from 'node:fs';
import http from 'node:http';
const ask = (options) => new Promise((done) => http.get(options, (reply) => reply.on('data', (text) => done(String(text)))));
const serve = (...address) => new Promise((done) => http.createServer((_, reply) => reply.end('up')).listen(...address, done));
const wasThere = fs.existsSync('/tmp/own.sock');
await Promise.all([serve(4321, '127.0.0.1'), serve('/tmp/own.sock')]);
console.log(wasThere, await ask({ host: '127.0.0.1', port: 4321 }), await ask({ socketPath: '/tmp/own.sock' }));
process.exit();`;
    const cases = ['a', 'b'].map((id) => ({ id, input: { event: 'SessionStart' }, expect: { equals: 'false up up' } }));
    const files = { 'run.mjs': script, [DATASET]: jsonl(...cases) };
    const { code, stdout } = await skillgate(
      ['cases', 'run'],
      hooked('SessionStart', ['node "$CLAUDE_PLUGIN_ROOT/run.mjs"'], files),
    );
    expect(code, stdout).toBe(0);
  });

  test.each([[[]], [['--no-sandbox']]])('nothing outlives a skillgate that is killed %j', async (flags) => {
    const seconds = oddSeconds();
    const running = skillgate(
      ['cases', 'run', ...flags],
      hooked('Stop', [`setsid sleep ${seconds} & sleep ${seconds}`]),
    );
    await vi.waitFor(() => expect(sleepers(seconds)).toHaveLength(2), 60_000);
    running.child.kill('SIGKILL');
    await vi.waitFor(() => expect(sleepers(seconds)).toEqual([]), 30_000);
  });

  test('a refusal is never a crash, and a crash is never a refusal', async () => {
    const victims = owned(folder({ 'settings.json': '{}' }));
    const { port } = await listen(0, '127.0.0.1');
    const refused = [
      `node -e 'fs.readFileSync("${victims}/settings.json")'`,
      `echo x > ${victims}/log`,
      `python3 -c 'open("/opt/skillgate-test", "w")'`,
      `node -e 'fetch("http://127.0.0.1:${port}/")'`,
      `node -e 'process.kill(${process.pid}, 0)'`,
    ];
    const files = hooked('Stop', [...refused, `node -e 'fs.readFileSync("/tmp/never-made")'`]);
    const { probe } = (await skillgate(['--probe'], files)).report;
    expect(probe.skipped.map(({ kind }) => kind)).toEqual(['sandbox', 'sandbox', 'sandbox', 'remote', 'sandbox']);
    expect(probe.findings.map(({ message }) => message)).toEqual([expect.stringContaining('/tmp/never-made')]);
    for (const hook of refused) {
      const { code, report } = await skillgate(['cases', 'run'], hooked('Stop', [hook]));
      expect([code, report.cases.results[0].status]).toEqual([2, 'error']);
    }
  });

  test('a token in a command or its errors is in no format, and not in the trace', async () => {
    const formats = ['json', 'sarif', 'junit', 'html', 'markdown', 'github', 'console'];
    const files = hooked('Stop', [`echo ${TOKEN} >&2; exit 1`, 'sh "$CLAUDE_PLUGIN_ROOT/post.sh"'], {
      'post.sh': 'API_KEY=q8Zr2Lm7Xc4Vb9Nt1Ws6Ed3\necho "refused $API_KEY" >&2; exit 1\n',
    });
    const running = skillgate(
      ['cases', 'run', ...formats.flatMap((name) => ['--format', `${name}=${name}.out`])],
      files,
    );
    const { code, stdout, stderr } = await running;
    const written = [...formats.map((name) => `${name}.out`), '.evals/last-run.jsonl'];
    const all = [stdout, stderr, ...written.map((name) => readFileSync(join(running.cwd, name), 'utf8'))].join('');
    expect([code, all.includes('refused ****')]).toEqual([1, true]);
    expect(all).not.toMatch(/7Kq2mZ9x|q8Zr2Lm7/);
  });
});

test.runIf(isRoot)('a socket in a system folder is shut too', async () => {
  const path = `/opt/skillgate-test-${process.pid}.sock`;
  const { hits } = await listen(path);
  const cwd = pluginFolder(hooked('Stop', [`test -e ${path} && ! curl -s --unix-socket ${path} http://localhost/`]));
  const { code, stderr } = await start(process.execPath, [builtCli, 'cases', 'run'], { cwd });
  expect([code, hits], stderr).toEqual([0, []]);
});

test.each([
  ['ro', 'cannot be written (EROFS)'],
  ['size=64k', 'is full'],
  ['noexec', 'lets no program run, as it is mounted noexec'],
])('a temporary folder that is mounted %s has its own error', async (option, problem) => {
  const [cwd, TMPDIR] = [pluginFolder(hooked('Stop', ['true'])), folder()];
  const mounted = `mount -t tmpfs -o ${option} tmpfs "$TMPDIR" && exec "$@"`;
  for (const args of COMMANDS) {
    const words = ['-rm', 'sh', '-c', mounted, '-', process.execPath, builtCli, ...args];
    const { code, stderr } = await start('unshare', words, { cwd, env: { TMPDIR } });
    expect(stderr).toContain(`the temporary folder ${TMPDIR} ${problem}; set TMPDIR to another folder`);
    expect(code).toBe(2);
  }
});
