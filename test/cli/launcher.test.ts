import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skill } from '../../eval/lint/examples.ts';
import { builtCli, projectRoot, spawnCli, start } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { pluginFolder } from '../support/lint.ts';

const loader = join(projectRoot, 'dist', 'load-part.cjs');
const bytecode = readdirSync(join(projectRoot, 'dist')).find((name) => name.startsWith('bytecode-'));
const savedBin = join(bytecode, 'bin.cjs');

/** A copy of the built command, with one file changed. */
function copyWith(file, change) {
  const copy = folder();
  for (const name of ['cli', bytecode, 'skillgate.cjs', 'load-part.cjs'])
    cpSync(join(projectRoot, 'dist', name), join(copy, name), { recursive: true });
  const changed = change(readFileSync(join(copy, file)));
  if (changed) writeFileSync(join(copy, file), changed);
  else rmSync(join(copy, file));
  return join(copy, 'skillgate.cjs');
}

test('V8 accepts the bytecode of the build', async () => {
  const script = `console.log(require(process.argv[1]).compile('bin.cjs').cachedDataRejected);`;
  expect((await start(process.execPath, ['-e', script, loader])).stdout).toBe('false\n');
});

test('an edit of the same length runs, and not the old bytecode', async () => {
  const edit = (source) => source.toString().replace('Usage:', 'Edits:');
  expect((await start(process.execPath, [copyWith('cli/bin.cjs', edit), '--help'])).stdout).toMatch(/^Edits:/);
});

test.each([
  ['no bytecode', () => undefined],
  ['bytecode that is cut short', (bytes) => bytes.subarray(0, 5)],
  ['512 damaged bytes of bytecode', (bytes) => bytes.fill(0xa5, 4096, 4096 + 512)],
])('with %s it gives the same report', async (_, change) => {
  const cwd = pluginFolder(skill('description: Ships #1'));
  const { report } = await start(process.execPath, [copyWith(savedBin, change), '--format', 'json'], { cwd });
  expect(report.tier1.findings).toHaveLength(1);
  expect(report).toEqual((await spawnCli(['--format', 'json'], { cwd })).report);
});

test('it runs when another script loads it, as the pre-commit hook does', async () => {
  const cwd = pluginFolder({ '.mcp.json': '{' });
  expect((await start(process.execPath, [join(projectRoot, 'scripts/pre-commit-hook.js')], { cwd })).code).toBe(1);
});

test("a pattern that ran before V8's flags were set still runs", async () => {
  const early = `const pattern = /a(b)/; pattern.test('ab');
    process.on('exit', () => console.log('ab'.replace(pattern, (_, b) => b)));`;
  const preload = join(folder({ 'early.cjs': early }), 'early.cjs');
  expect(await start(process.execPath, ['--require', preload, builtCli, '--version'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\nb\n$/),
  });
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
