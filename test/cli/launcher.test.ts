import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skill } from '../../eval/lint/examples.ts';
import { builtCli, projectRoot, spawnCli, start } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { pluginFolder } from '../support/lint.ts';

const loader = join(projectRoot, 'dist', 'load-part.cjs');
const { bytecode, parts } = createRequire(import.meta.url)(loader);

test('V8 accepts the bytecode of the build', async () => {
  const script = `const { bytecode, compile } = require(process.argv[1]);
    console.log(compile('bin.cjs', require('node:fs').readFileSync(bytecode + '/bin.cjs')).cachedDataRejected);`;
  expect((await start(process.execPath, ['-e', script, loader])).stdout).toBe('false\n');
});

test.each([
  ['no bytecode', {}],
  ['damaged bytecode', { [`${bytecode.slice(join(projectRoot, 'dist').length + 1)}/bin.cjs`]: 'not bytecode' }],
])('with %s it gives the same report', async (_, files) => {
  const copy = writeFiles(folder(), files);
  cpSync(parts, join(copy, 'cli'), { recursive: true });
  cpSync(builtCli, join(copy, 'skillgate.cjs'));
  cpSync(loader, join(copy, 'load-part.cjs'));
  const cwd = pluginFolder(skill('description: Ships #1'));
  const { report } = await start(process.execPath, [join(copy, 'skillgate.cjs'), '--format', 'json'], { cwd });
  expect(report.tier1.findings).toHaveLength(1);
  expect(report).toEqual((await spawnCli(['--format', 'json'], { cwd })).report);
});

test('it runs when another script loads it, as the pre-commit hook does', async () => {
  const cwd = pluginFolder({ '.mcp.json': '{' });
  expect((await start(process.execPath, [join(projectRoot, 'scripts/pre-commit-hook.js')], { cwd })).code).toBe(1);
});

test('a broken install is no verdict', async () => {
  const lone = join(folder(), 'skillgate.cjs');
  cpSync(builtCli, lone);
  expect(await start(process.execPath, [lone])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('could not start'),
  });
});

test('a part can import a package', async () => {
  const cwd = pluginFolder({ ...skill(), 'skills/ship/scripts/a.ts': 'const a: number = ;\n' });
  const { tier1 } = (await spawnCli(['--format', 'json'], { cwd })).report;
  expect([tier1.findings.map(({ rule }) => rule), tier1.skipped]).toEqual([['script-syntax-error'], []]);
});
