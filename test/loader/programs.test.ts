import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hook, skill, skillBody } from '../../eval/lint/examples.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { linesOf, lintFolder, lintPlugin, pluginFolder, severitiesOf } from '../support/lint.ts';
import { ROOT, runs, SH } from '../support/programs.ts';

describe('what cannot be checked is listed as skipped', () => {
  const skippedOf = async (files, options) => {
    const { skipped, counts, verdict } = await lintPlugin(files, options);
    expect([counts.critical, verdict]).toEqual([0, 'incomplete']);
    return skipped.map(({ file, reason }) => `${file}: ${reason}`);
  };

  test('with no Python', async () => {
    expect(await skippedOf({ ...runs('python3', 'a.py'), 'a.py': 'def' }, { env: { PATH: folder() } })).toEqual([
      'a.py: Python syntax was not checked: there is no Python 3.8 or later on the PATH',
    ]);
  });

  test.each([
    ['node', 'a.js', '['.repeat(20_000), 'nested too deeply'],
    ['bash', 'a.sh', '$('.repeat(20_000), 'nested too deeply'],
    ['python3', 'a.py', '('.repeat(20_000), 'nested too deeply'],
    ['node', 'a.js', ' '.repeat(5_000_000), 'too long'],
  ])('%s %s, case %#', async (interpreter, path, text, reason) => {
    expect(await skippedOf({ ...runs(interpreter, path), [path]: text })).toEqual([
      `${path}: syntax was not checked: the code is ${reason}`,
    ]);
  });

  test('past the limit on commands', async () => {
    expect(await skippedOf(skillBody(' !`true`'.repeat(501)))).toEqual([
      'skills/ship/SKILL.md: only the first 500 commands were checked',
    ]);
  });
});

test.each([
  ['bash', 'a.sh', 'a b;\n'],
  ['python3', 'a.py', 'a=b\n'],
  ['tsx', 'a.ts', 'a=b;\n'],
])('the densest %s script within the stated size is checked', { timeout: 60_000 }, async (interpreter, path, line) => {
  const text = line.repeat(Math.floor((512 * 1024 - 2) / line.length)) + ')';
  const { findings, skipped } = await lintPlugin({ ...runs(interpreter, path), [path]: text });
  expect([findings.map(({ rule }) => rule), skipped]).toEqual([['script-syntax-error'], []]);
});

test('nothing of the plugin is run, and its tsconfig is not read', async () => {
  const mark = join(folder(), 'ran');
  const report = await lintPlugin({
    ...hook(`touch "${mark}"; python3 "${ROOT}/a.py"; tsx "${ROOT}/a.ts"`),
    'a.py': 'import json, b',
    'b.py': `open(${JSON.stringify(mark)}, "w")`,
    'json.py': `open(${JSON.stringify(mark)}, "w")`,
    'a.ts': `require("node:fs").writeFileSync(${JSON.stringify(mark)}, "")`,
    'tsconfig.json': { extends: './missing.json' },
  });
  expect([linesOf(report), report.skipped, report.checked.scripts]).toEqual([[], [], 3]);
  expect(existsSync(mark)).toBe(false);
});

test("a run on one skill covers the scripts that it reaches, and no other's", async () => {
  const files = {
    ...skill(),
    'skills/ship/scripts/a.js': 'require("../../../lib/b")',
    'lib/b.js': 'f(;',
    ...runs('node', 'c.js'),
    'c.js': 'f(;',
  };
  expect(linesOf(await lintPlugin(files, { skill: 'ship' }))).toEqual([
    'lib/b.js:1:3 warning script-syntax-error: syntax error: unexpected token',
  ]);
});

describe('where the file system has no run bits', () => {
  function repository(bit) {
    const root = pluginFolder({ ...runs('', 'a b.sh'), 'a b.sh': SH });
    const git = (...args) => execFileSync('git', args, { cwd: root, env: cleanEnv(), stdio: 'ignore' });
    git('init');
    git('config', 'core.fileMode', 'false');
    git('add', `--chmod=${bit}`, '.');
    return { root, git };
  }

  test("git's index says that the bit is missing", async () => {
    expect(linesOf(await lintFolder(repository('-x').root))).toEqual([
      'a b.sh:1:1 critical script-not-executable: the script is run directly, but has no run bit in git',
    ]);
  });

  test('a bit that is missing in git is not one that --fix can set', async () => {
    expect((await lintFolder(repository('-x').root, { fix: true })).fixes).toEqual([]);
  });

  test('the index outranks the disk, for line ends too', async () => {
    const { root } = repository('+x');
    writeFiles(root, { 'a b.sh': SH.replaceAll('\n', '\r\n') });
    chmodSync(join(root, 'a b.sh'), 0o644);
    expect(linesOf(await lintFolder(root))).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')("git does not run the repository's file monitor", async () => {
    const { root, git } = repository('+x');
    const monitor = join(folder({ monitor: '#!/bin/sh\n: > "$0.ran"\n' }), 'monitor');
    git('config', 'core.fsmonitor', monitor);
    await lintFolder(root);
    expect(existsSync(`${monitor}.ran`)).toBe(false);
    git('ls-files', '--stage', '--eol');
    expect(existsSync(`${monitor}.ran`)).toBe(true);
  });
});

test('no command makes the loader throw, or shows a made-up path', async () => {
  const pieces = [
    ...' "\'`$(){}/.\\;|<>=*~\n',
    ROOT,
    `"${ROOT}/`,
    '..',
    'a.sh',
    'cd ',
    'sh -c ',
    'node ',
    '. ',
    'npm start ',
    '$0',
    '$CLAUDE_PROJECT_DIR',
  ];
  const commands = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 10 }).map((parts) => parts.join(''));
  const handlers = fc
    .sample(commands, { seed: 1, numRuns: 450 })
    .map((command, i) => ({ type: 'command', command, ...(i % 5 === 0 && { args: [command] }) }));
  const { findings } = await lintPlugin({ 'hooks/hooks.json': { hooks: { Stop: [{ hooks: handlers }] } }, 'a.sh': SH });
  expect(findings.length).toBeGreaterThan(100);
  expect(findings.filter(({ message, help }) => /[\uE000-\uE002]/.test(message + help))).toEqual([]);
});

describe('a guess about whether a file is run is never CRITICAL', () => {
  const start = (code) => ({
    ...skillBody('Run `scripts/start.sh`.'),
    'skills/ship/scripts/start.sh': `#!/bin/sh\nHERE="$(dirname "$0")"\n${code}\n`,
  });

  test.each([
    [
      'a tool that the skill names',
      { ...skillBody('Run `scripts/a.js`.'), 'skills/ship/scripts/a.js': 'f(;' },
      ['critical script-syntax-error'],
    ],
    ['a spare copy', { ...skill(), 'skills/ship/scripts/a-old.js': 'f(;' }, ['warning script-syntax-error']],
    [
      'a file that is only named',
      { ...skillBody('Copy `a.js`.'), 'skills/ship/a.js': 'f(;' },
      ['warning script-syntax-error'],
    ],
    [
      'a file that a script hands on',
      { ...start('place "$HERE/../a.js"'), 'skills/ship/a.js': 'f(;' },
      ['warning script-syntax-error'],
    ],
    [
      'a template that a script hands on',
      { ...start('place "$HERE/../templates/a.js"'), 'skills/ship/templates/a.js': 'require("./b")' },
      [],
    ],
    ['a file that a hook copies', { ...hook(`cp "${ROOT}/a.js" .`), 'a.js': 'require("./b")' }, []],
    ['a missing script whose failure is hidden', hook(`sh "${ROOT}/a.sh" || true`), ['critical missing-hook-script']],
    [
      'a missing script with a fall-back',
      { ...hook(`sh "${ROOT}/a.sh" || sh "${ROOT}/b.sh"`, 'Stop'), 'b.sh': SH },
      ['warning missing-hook-script'],
    ],
    [
      'an unset folder with a fall-back',
      { ...hook(`sh "$CLAUDE_SKILL_DIR/b.sh" || sh "${ROOT}/b.sh"`, 'Stop'), 'b.sh': SH },
      ['warning unset-variable'],
    ],
    [
      'an unset folder that is tested',
      hook('F="$CLAUDE_SKILL_DIR/a"; [ -f "$F" ] && cat "$F"', 'Stop'),
      ['warning unset-variable'],
    ],
    [
      'a script that a hook hands on',
      { ...hook(`tool "${ROOT}/a.js"`), 'a.js': 'f(;' },
      ['critical script-syntax-error'],
    ],
  ])('%s', async (_, files, expected) => {
    expect(await severitiesOf(files)).toEqual(expected);
  });
});

test('a package that is imported as a member is followed', async () => {
  const files = { ...runs('python3', 'a.py'), 'a.py': 'from kit import sub', 'kit/sub/__init__.py': 'def' };
  expect(linesOf(await lintPlugin(files))).toEqual([expect.stringContaining('kit/sub/__init__.py:1')]);
});

test.each([
  ['a command', hook('$('.repeat(20_000))],
  ['the code in a command', hook(`node -e '${'['.repeat(20_000)}'`)],
])('%s that is nested too deeply is listed as skipped', async (_, files) => {
  expect((await lintPlugin(files)).skipped).toEqual([
    { file: 'hooks/hooks.json', reason: expect.stringContaining('nested too deeply') },
  ]);
});
