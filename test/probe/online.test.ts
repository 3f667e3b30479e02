// test/e2e/online.test.ts uses the real sandbox and package managers.
import { expect, test } from 'vitest';
import { configured, probed, serverRunning, standInHost } from '../support/probe.ts';
import { startRegistry } from '../support/registry.ts';

const DOWNLOADING = serverRunning('await fetch(`${process.env.npm_config_registry}a`).then(() => process.exit(1));');

test('a download that is refused, or outlasts the wait, is no fault of the plugin', async () => {
  const registry = await startRegistry({ '/a': () => {} });
  const env = { ...standInHost(), NPM_CONFIG_REGISTRY: registry.url };
  expect([await probed(DOWNLOADING, { env }), registry.requests]).toEqual([
    ['skipped download: server "notes": it tried to fetch packages; add --online'],
    [],
  ]);
  expect(await probed({ ...DOWNLOADING, ...configured({ wait_seconds: 3 }) }, { env, online: true })).toEqual([
    'skipped remote: server "notes": it tried to reach a registry, and ran out of time',
  ]);
});
