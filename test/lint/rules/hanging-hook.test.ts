import { expect, test } from 'vitest';
import { configured, hook, probed } from '../../support/probe.ts';

const sleeper = (fields) => hook({ type: 'command', command: 'sleep 100', ...fields }, 'Stop');

test('a short time-out is a warning, since a busy machine can reach it', async () => {
  expect(await probed(sleeper({ timeout: 0.2 }))).toEqual([
    'hooks/hooks.json:8:24 warning hanging-hook: the hook was still running after 0.2 s, when Claude Code ends it (on Stop)',
  ]);
});

test('says how long the host would have waited', async () => {
  expect(await probed({ ...sleeper(), ...configured({ wait_seconds: 0.2 }) })).toEqual([
    'hooks/hooks.json:8:24 warning hanging-hook: the hook was still running after 0.2 s, and Claude Code would wait 600 s (on Stop)',
  ]);
});

test('nobody waits for an async hook', async () => {
  expect(await probed(sleeper({ timeout: 0.2, async: true }))).toEqual([
    'skipped other: Stop hook: it runs in the background, and it was still running after 0.2 s',
  ]);
});
