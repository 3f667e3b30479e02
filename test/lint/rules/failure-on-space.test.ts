import { expect, test } from 'vitest';
import { hook, probed, probePlugin, serverRunning } from '../../support/probe.ts';
import { server } from '../../support/programs.ts';

const running = (path) => ({ ...hook(path, 'Stop'), 'run.sh': '#!/bin/sh\n' });

test('a path with no quotes is no crash, since it works for most users', async () => {
  const { findings } = await probePlugin(running('${CLAUDE_PLUGIN_ROOT}/run.sh'));
  expect(findings).toMatchObject([
    { rule: 'failure-on-space', severity: 'warning', help: expect.stringMatching(/it cannot start: .* …\/my: /) },
  ]);
});

test("two hooks that only get in each other's way do not blame the space", async () => {
  const hooks = [1, 2].map((n) => ({ type: 'command', command: `mkdir lock && sleep 0.5 && rmdir lock # ${n}` }));
  expect(await probed({ 'hooks/hooks.json': { hooks: { Stop: [{ hooks }] } } })).toEqual([]);
});

test('quotes mend it', async () => {
  expect(await probed(running('"${CLAUDE_PLUGIN_ROOT}/run.sh"'))).toEqual([]);
});

test('a server can fail on the space too', async () => {
  const files = { ...serverRunning(), ...server('sh', ['-c', 'node ${CLAUDE_PLUGIN_ROOT}/server.mjs']) };
  expect(await probed(files)).toEqual([expect.stringMatching(/the server fails under a path with a space$/)]);
});
