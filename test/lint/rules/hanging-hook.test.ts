import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../support/folder.ts';
import { configured, hook, probed } from '../../support/probe.ts';

const sleeper = (fields) => hook({ type: 'command', command: 'sleep 100', ...fields }, 'Stop');

test('one that ends late is a warning, since a busy machine can cause that', async () => {
  expect(await probed(sleeper({ command: 'sleep 0.3', timeout: 0.2 }))).toEqual([
    expect.stringMatching(
      /^hooks\/hooks.json:8:24 warning hanging-hook: the hook took [\d.]+ s; its time-out is 0.2 s/,
    ),
  ]);
});

test('says how long the host would have waited', async () => {
  expect(await probed({ ...sleeper(), ...configured({ wait_seconds: 0.2 }) })).toEqual([
    'hooks/hooks.json:8:24 warning hanging-hook: the hook was still running after 0.2 s; its time-out is 600 s (on Stop)',
  ]);
});

test('nobody waits for an async hook', async () => {
  expect(await probed({ ...sleeper({ async: true }), ...configured({ wait_seconds: 0.2 }) })).toEqual([
    'skipped other: Stop hook: it runs in the background, and it was still running after 0.2 s',
  ]);
});

test('one that hangs is waited for once, even when the others are run again', async () => {
  const log = join(folder(), 'log');
  const on = (command) => [{ hooks: [{ type: 'command', command }] }];
  const hooks = { Stop: on(`echo hangs >> ${log}; sleep 100`), SessionStart: on(`echo fails >> ${log}; exit 1`) };
  await probed({ 'hooks/hooks.json': { hooks }, ...configured({ wait_seconds: 2 }) });
  expect(readFileSync(log, 'utf8')).toMatch(/^(fails\n)+hangs\n(fails\n)+$/);
});
