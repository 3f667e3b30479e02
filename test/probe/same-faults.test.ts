import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { pluginFolder } from '../support/lint.ts';
import { hook, standInHost } from '../support/probe.ts';

const WRONG = hook(`echo '{"hookSpecificOutput": {"additionalContext": "Hi"}}'`, 'UserPromptSubmit');
const MISSING = hook('node "${CLAUDE_PLUGIN_ROOT}/gone.js"', 'Stop');

async function run(cwd, ...args) {
  const { code, report } = await cli(['--probe', '--no-sandbox', '--format', 'json', ...args], {
    cwd,
    env: standInHost(),
  });
  const rules = [...report.tier1.findings, ...report.probe.findings].map(({ rule }) => rule);
  return { code, rules, ...report };
}

test('of two findings for one fault, the more severe stays', async () => {
  expect(await run(pluginFolder(WRONG))).toMatchObject({
    code: 1,
    rules: ['rejected-hook-output'],
    tier1: { verdict: 'warn', listedElsewhere: 1 },
  });
});

test("on a tie Tier 1's stays, and the probe has still failed", async () => {
  const cwd = pluginFolder(MISSING);
  expect(await run(cwd)).toMatchObject({ code: 1, rules: ['missing-hook-script'], probe: { verdict: 'fail' } });
  const { stderr } = await cli(['--probe', '--no-sandbox'], { cwd, env: standInHost() });
  expect(stderr).toContain('Probe: Failed (0 CRITICAL, 0 WARNING, 1 listed elsewhere)');
});

test('a finding that is not shown stands for no other', async () => {
  const off = { 'config.json': { rules: { 'missing-hook-script': 'off' } } };
  expect((await run(pluginFolder({ ...MISSING, ...off }))).rules).toEqual(['crashing-hook']);
  const cwd = pluginFolder(MISSING);
  expect((await run(cwd, '--rule', 'crashing-hook')).rules).toEqual(['crashing-hook']);
  await cli(['--update-known'], { cwd });
  expect((await run(cwd)).rules).toEqual(['crashing-hook']);
});

test('--update-known accepts both', async () => {
  const cwd = pluginFolder(MISSING);
  await run(cwd, '--update-known');
  expect(await run(cwd)).toMatchObject({ code: 0, rules: [] });
});

test('two faults of one script stay two', async () => {
  const files = {
    ...hook('node "${CLAUDE_PLUGIN_ROOT}/run.cjs"', 'Stop'),
    'run.cjs': "require('ABSENT-ONE'.toLowerCase());\nrequire('absent-two');\n",
  };
  expect((await run(pluginFolder(files))).rules).toEqual(['uninstalled-package', 'crashing-hook']);
});

test("a finding about another hook's command is another fault", async () => {
  const hooks = ['${CLAUDE_PLUGIN_ROOT}/run.sh', 'sh -c "$CLAUDE_PLUGIN_ROOT/run.sh"'].map((command) => ({
    type: 'command',
    command,
  }));
  const files = { 'hooks/hooks.json': { hooks: { Stop: [{ hooks }] } }, 'run.sh': '#!/bin/sh\n' };
  expect((await run(pluginFolder(files))).rules).toEqual(['unquoted-path-variable', 'failure-on-space']);
});

test.each([
  ['.claude-plugin/plugin.json', ['invalid-manifest']],
  ['settings.json', ['invalid-manifest', 'host-load-error']],
])('an error of Claude Code about %s', async (file, rules) => {
  const init = { subtype: 'init', claude_code_version: '9', plugin_errors: [{ message: `bad file at $root/${file}` }] };
  const env = standInHost(`#!/bin/sh\nfor root; do :; done\ncat <<END\n${JSON.stringify(init)}\nEND\n`);
  const cwd = pluginFolder({ '.claude-plugin/plugin.json': { name: 'demo', version: 1 } });
  const { tier1, probe } = (await cli(['--probe', '--no-sandbox', '--format', 'json'], { cwd, env })).report;
  expect([...tier1.findings, ...probe.findings].map(({ rule }) => rule)).toEqual(rules);
});
