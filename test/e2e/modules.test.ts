import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manifestWith } from '../../eval/lint/examples.ts';
import { failingHooksModule } from '../../eval/lint/rules/probe/failing-hooks-module.ts';
import { folder } from '../support/folder.ts';
import { claudeBinary } from '../support/host.ts';
import { probed, probePlugin } from '../support/probe.ts';

const options = { env: { SKILLGATE_CLAUDE_BIN: claudeBinary }, sandbox: true };
const moduleOf = (code) => ({
  ...failingHooksModule.good,
  'hooks/register.js': `export function register(on, options) { ${code} }`,
});

test('a sound module is run and listed', async () => {
  expect(await probePlugin(failingHooksModule.good, options)).toMatchObject({
    verdict: 'pass',
    plugins: [{ module: { events: ['session.start'] } }],
  });
});

test('a module that throws as it registers, or on a call', async () => {
  expect(await probed(failingHooksModule.bad, options)).toEqual([
    expect.stringMatching(/critical failing-hooks-module: the hooks module does not load: JSON Parse error/),
  ]);
  expect(await probed(moduleOf("on('tool.call', { tool: 'Bash' }, ($, e, next) => next(e.a.b));"), options)).toEqual([
    expect.stringMatching(/warning failing-hooks-module: in the hooks module, tool.call hook skipped: threw TypeError/),
  ]);
});

test('a module gets the options of the config, and is not judged without one that it needs', async () => {
  const files = {
    ...moduleOf("options.team.trim(); on('session.start', ($, e, next) => next(e));"),
    ...manifestWith({ userConfig: { team: { type: 'string', title: 'Team', description: 'Yours.', required: true } } }),
  };
  expect(await probed({ ...files, 'config.json': { plugin_probe: { user_config: { team: 'a' } } } }, options)).toEqual(
    [],
  );
  expect(await probed(files, options)).toEqual([expect.stringMatching(/^skipped secret: hooks module/)]);
});

test("Claude Code runs none of the plugin's other hooks meanwhile", async () => {
  const mark = join(folder(), 'mark');
  // It names npx, so that the probe does not run it either.
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${mark} # npx` }] }] };
  const files = {
    ...failingHooksModule.good,
    ...manifestWith({ hooks }),
    'hooks/hooks.json': { modules: ['./register.js'], hooks },
  };
  const { checked } = await probePlugin(files, { ...options, sandbox: false });
  expect([checked.hookModules, existsSync(mark)]).toEqual([1, false]);
});
