// test/e2e/modules.test.ts runs modules in the real Claude Code.
import { expect, test } from 'vitest';
import { failingHooksModule } from '../../../eval/lint/rules/probe/failing-hooks-module.ts';
import { probed, probePlugin, standInHost } from '../../support/probe.ts';

test('a module that loads is listed with its events', async () => {
  expect(await probePlugin(failingHooksModule.good)).toMatchObject({
    verdict: 'pass',
    checked: { hookModules: 1 },
    plugins: [{ module: { file: 'hooks/hooks.json', line: 3, events: ['session.start'] } }],
  });
});

test('a module that Claude Code says nothing of has not passed', async () => {
  const env = standInHost('#!/bin/sh\n');
  expect(await probed(failingHooksModule.good, { env })).toContain(
    'skipped host: hooks module: Claude Code did not run it',
  );
});
