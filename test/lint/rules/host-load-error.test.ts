import { expect, test } from 'vitest';
import { probed, standInHost } from '../../support/probe.ts';

const saying = (fields) => ({
  env: standInHost(
    `#!/bin/sh\necho '${JSON.stringify({ subtype: 'init', claude_code_version: '9.9.9', ...fields })}'\n`,
  ),
});

test("passes on the host's own words", async () => {
  expect(await probed({}, saying({ plugin_errors: [{ message: 'A new field is required' }] }))).toEqual([
    '.claude-plugin/plugin.json:2:11 critical host-load-error: Claude Code 9.9.9 does not load the plugin: A new field is required',
  ]);
});

test('a host that does not start says nothing about the plugin', async () => {
  expect(await probed({}, { env: standInHost('#!/bin/sh\necho unknown option >&2; exit 1\n') })).toEqual([
    'skipped host: not loaded in Claude Code: Claude Code exited with code 1 with no session. unknown option',
  ]);
});

test('a plugin that is not loaded is a finding, even with no reason', async () => {
  expect(await probed({}, saying({}))).toEqual([
    expect.stringContaining('does not load the plugin: it gave no reason'),
  ]);
});
