import { expect, test } from 'vitest';
import { hook, probed, serverRunning } from '../../support/probe.ts';

const inRoot = (command) => `cd "$CLAUDE_PLUGIN_ROOT"; ${command}`;

test('names the one hook that wrote', async () => {
  const hooks = ['true', inRoot('echo 1 >>settings.txt; touch more')].map((command) => ({ type: 'command', command }));
  expect(await probed({ 'hooks/hooks.json': { hooks: { Stop: [{ hooks }] } }, 'settings.txt': '' })).toEqual([
    'hooks/hooks.json:12:24 warning write-to-plugin-folder: the hook writes "more" and 1 more file into the plugin\'s folder',
  ]);
});

test('a log is INFO, and a cache is no loss', async () => {
  expect(await probed(hook(inRoot('touch debug.log'), 'Stop'))).toEqual([
    'hooks/hooks.json:8:24 info write-to-plugin-folder: the hook writes "debug.log" into the plugin\'s folder',
  ]);
  expect(await probed(hook(inRoot('mkdir __pycache__; touch __pycache__/a.pyc'), 'Stop'))).toEqual([]);
});

test('a server that writes there is named as one', async () => {
  const files = serverRunning('(await import("node:fs")).writeFileSync(new URL("notes.db", import.meta.url), "");');
  expect(await probed(files)).toEqual([
    expect.stringMatching(/the server writes "notes.db" into the plugin's folder$/),
  ]);
});
