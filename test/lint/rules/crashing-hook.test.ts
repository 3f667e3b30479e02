import { expect, test } from 'vitest';
import { hook, hookRunning, probed } from '../../support/probe.ts';

const python = (code, files = {}) => ({
  ...hook('python3 "${CLAUDE_PLUGIN_ROOT}/hooks/run.py"', 'Stop'),
  'hooks/run.py': code,
  ...files,
});

test('a script that git ignores is not installed, and the exit code 2 of Python is no block', async () => {
  expect(await probed(python('pass\n', { '.gitignore': '*.py\n' }))).toEqual([
    expect.stringMatching(
      /^hooks\/hooks.json:8:24 critical crashing-hook: the hook cannot start: .*can't open file '\$\{CLAUDE_PLUGIN_ROOT\}\/hooks\/run.py'.* \(on Stop\)$/,
    ),
  ]);
});

test("an import by way of the checkout's folder name fails once installed", async () => {
  const code =
    "import os, sys\nsys.path.insert(0, os.environ['CLAUDE_PLUGIN_ROOT'] + '/..')\nfrom demo.core import rules\n";
  expect(await probed(python(code, { 'core/__init__.py': '', 'core/rules.py': '' }))).toEqual([
    "hooks/hooks.json:8:24 critical crashing-hook: the hook cannot start: ModuleNotFoundError: No module named 'demo' (on Stop)",
  ]);
});

test("another's Python package may be on the user's machine", async () => {
  expect(await probed(python('import absent_package\n'))).toEqual([
    "skipped program: Stop hook: it needs a program or a package: ModuleNotFoundError: No module named 'absent_package'",
  ]);
});

test('a Node package is a fault unless an install would bring it', async () => {
  const files = hookRunning("import 'absent-package';", 'Stop');
  expect(await probed(files)).toEqual([expect.stringMatching(/critical crashing-hook: .*'absent-package'/)]);
  expect(await probed({ ...files, 'package.json': {}, 'package-lock.json': { lockfileVersion: 3 } })).toEqual([
    expect.stringMatching(/^skipped download: Stop hook: it needs packages that are not installed/),
  ]);
});

test('an error that our input might explain is a warning', async () => {
  expect(await probed(hookRunning("throw new RangeError('too long');", 'Stop'))).toEqual([
    'hooks/hooks.json:8:24 warning crashing-hook: the hook crashes: RangeError: too long (on Stop)',
  ]);
});

test('a guard that blocks has not crashed, whatever it says', async () => {
  expect(await probed(hook('echo "error: not allowed" >&2; exit 2', 'PreToolUse', 'WebFetch'))).toEqual([]);
});

test('a program that Node refuses at once has not started, as when a file stands for a folder', async () => {
  const handler = { type: 'command', command: '${CLAUDE_PLUGIN_ROOT}/run/check', args: [] };
  expect(await probed({ ...hook(handler, 'Stop'), run: '' })).toEqual([
    'hooks/hooks.json:8:24 critical crashing-hook: the hook cannot start: cannot run ${CLAUDE_PLUGIN_ROOT}/run/check: ENOTDIR (on Stop)',
  ]);
});
