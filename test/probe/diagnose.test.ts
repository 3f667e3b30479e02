import { describe, expect, test } from 'vitest';
import { configured, hook, hookRunning, probed, probePlugin, pythonHook, serverRunning } from '../support/probe.ts';

const crash = (text) => expect.stringMatching(new RegExp(`crashing-hook: the hook crashes: ${text}`));
const skipped = (kind, reason) => `skipped ${kind}: Stop hook: ${reason}`;

// Loopback stands in for the network, so it too must go to the proxy.
const PROXIED = configured({ env: { no_proxy: '', NO_PROXY: '' } });
const FETCH = "import urllib.request\ndef fetch(): urllib.request.urlopen('http://127.0.0.1:9/')\n";
const CAUGHT = `${FETCH}try: fetch()\nexcept OSError as error: print(error, file=__import__('sys').stderr)\n`;
const REMOTE = skipped('remote', 'it tried to reach 127.0.0.1:9');

describe('a skip never hides a crash', () => {
  test('that only reads like a missing secret', async () => {
    expect(await probed(pythonHook("{}['API_KEY']\n"))).toEqual([crash("KeyError: 'API_KEY'")]);
    expect(await probed(hook('echo "API_KEY is not set, please install it" >&2; exit 1', 'Stop'))).toEqual([
      expect.stringContaining('hook-error'),
    ]);
  });

  test('after a caught try at the network', async () => {
    expect(await probed({ ...PROXIED, ...pythonHook(`${CAUGHT}{}['x']\n`) })).toEqual([crash('KeyError'), REMOTE]);
    const { findings } = await probePlugin({ ...PROXIED, ...pythonHook(`${CAUGHT}tally\n`) });
    expect(findings).toMatchObject([{ severity: 'critical' }]);
  });

  test.each(['python3 -c "[][0]" || absent-python', 'absent-python || python3 -c "[][0]"'])(
    'in %s',
    async (command) => {
      expect(await probed(hook(command, 'Stop'))).toContainEqual(crash('IndexError'));
    },
  );

  test('in a library, after a caught try at the network', async () => {
    const code = `${CAUGHT}import pathlib; pathlib.Path(None)\n`;
    expect(await probed({ ...PROXIED, ...pythonHook(code) })).toEqual([crash('TypeError'), REMOTE]);
  });

  test('on a later input than the one for which it lacks something', async () => {
    const command = `if grep -q '"Write"'; then absent-tool; else node -e null.x; fi`;
    expect(await probed(hook(command, 'PostToolUse', 'Write|Edit'))).toEqual([
      crash('TypeError'),
      expect.stringContaining('absent-tool is not installed here'),
    ]);
  });

  test('after it has printed JSON', async () => {
    expect(await probed(hookRunning("console.log('{}'); null.x;", 'Stop'))).toEqual([crash('TypeError')]);
  });

  test('behind a missing setting', async () => {
    expect(await probed(pythonHook("import os\nos.environ['NOTES_KEY']\ntally\n"))).toEqual([
      crash('NameError'),
      skipped('secret', 'it needs a value for NOTES_KEY'),
    ]);
  });

  test('of a variable that Claude Code never sets, or that the script forgets to', async () => {
    expect(await probed(pythonHook("import os\nos.environ['CLAUDE_HOOK_INPUT']\n"))).toEqual([crash('KeyError')]);
    expect(await probed(hook('set -u; false && OUT_FILE=a; echo "$OUT_FILE" >&2', 'SessionEnd'))).toEqual([
      expect.stringContaining('hook-error'),
    ]);
  });

  test('that comes only on the first run', async () => {
    expect(await probed(hook('test -f ~/seen || { touch ~/seen; echo NOTES_KEY >&2; exit 1; }', 'Stop'))).toEqual([
      expect.stringContaining('hook-error'),
    ]);
  });

  test('of a server', async () => {
    expect(await probed(serverRunning("throw new Error('NOTES_TOKEN is not set');"))).toEqual([
      expect.stringContaining('critical failing-server'),
    ]);
  });
});

describe('what a run lacks is no fault, in any language', () => {
  test('a program', async () => {
    const command = 'command -v absent-tool >/dev/null || { echo "Werkzeug fehlt" >&2; exit 1; }; absent-tool';
    const lack = [skipped('program', 'absent-tool is not installed here')];
    expect(await probed(hook(command, 'Stop'))).toEqual(lack);
    expect(await probed(pythonHook("import subprocess\nsubprocess.run(['absent-tool'])\n"))).toEqual(lack);
  });

  test('a setting that the error does not name', async () => {
    const code = "if (!process.env.NOTES_KEY) throw new Error('Bitte anmelden');";
    expect(await probed(hookRunning(code, 'Stop'))).toEqual([
      skipped('secret', 'it needs a value for a variable: Error: Bitte anmelden'),
    ]);
  });

  test('the network, also where the hook throws the error again', async () => {
    const rethrown = `${FETCH}try: fetch()\nexcept OSError: raise RuntimeError('kein Netz')\n`;
    for (const code of [`${FETCH}fetch()\n`, rethrown, `${CAUGHT}import json; json.loads('')\n`])
      expect(await probed({ ...PROXIED, ...pythonHook(code) })).toEqual([REMOTE]);
  });

  test('a newer Node, which a misspelt flag does not need', async () => {
    const refusing = (flag) => hook(`echo "node: bad option: ${flag}" >&2; exit 9`, 'Stop');
    expect(await probed(refusing('--experimental-strip-types'))).toEqual([expect.stringContaining('a newer Node')]);
    expect(await probed(refusing('--strip-typos'))).toEqual([expect.stringContaining('hook-error')]);
  });
});
