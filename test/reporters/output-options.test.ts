import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publish } from '../../eval/cli/output-options.ts';
import { assembleReport } from '../../eval/core/report.ts';
import { brokenPlugin, under } from '../plugin/fixtures.ts';
import { cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { lint } from './reports.ts';

async function run(line, options = {}) {
  const cwd = folder(brokenPlugin);
  const result = await cli(line.split(' ').filter(Boolean), { cwd, ...options });
  return { ...result, cwd, read: (file) => readFileSync(join(cwd, file), 'utf8') };
}

test('the console goes to standard error, and another format to standard output', async () => {
  expect(await run('')).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('CRITICAL') });
  expect(await run('--format junit')).toMatchObject({ code: 1, stdout: expect.stringMatching(/^<\?xml/), stderr: '' });
});

test('one run writes several formats', async () => {
  const { code, stdout, stderr, read } = await run(
    '--format sarif=out/a=b.sarif --format github --format html=out/r.html --format console',
  );
  expect([code, stdout.slice(0, 7), stderr]).toEqual([1, '::error', expect.stringContaining('CRITICAL')]);
  expect(JSON.parse(read('out/a=b.sarif')).version).toBe('2.1.0');
  expect(read('out/r.html')).toContain('gone.sh');
});

test('with --output the console still shows the result, unless it is the one written', async () => {
  const sarif = await run('--format sarif --output r.sarif');
  expect(sarif).toMatchObject({ stdout: '', stderr: expect.stringContaining('CRITICAL') });
  expect(sarif.read('r.sarif')).toContain('"2.1.0"');
  const text = await run('--output r.txt', { isTTY: true });
  expect(text).toMatchObject({ stdout: '', stderr: '' });
  expect(text.read('r.txt')).toMatch(/^hooks\/hooks.json:\d+:\d+ CRITICAL/);
});

test.each([
  ['--format xml', 'Give console, json, sarif, junit, github, markdown or html'],
  ['--format json --format sarif', 'json and sarif cannot share one output'],
  ['--format json --format sarif --output r', 'json and sarif cannot share one output'],
  ['--format json=r --output s', '--output is left over'],
  ['--format json=r --format sarif=./r', 'two reports would be written to ./r'],
  ['--format json=', 'the name of an output file is empty'],
  ['--format json=r --format html=hooks', 'cannot write hooks: it is a folder'],
  ['--output new/', 'cannot write new/: it is a folder'],
  ['--output hooks/hooks.json/r', 'is not a folder'],
  ['--quiet --verbose', 'cannot be used with'],
])('%s is refused before anything runs', async (line, message) => {
  const { code, stdout, stderr, cwd } = await run(line);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(stderr).not.toContain('CRITICAL');
  expect(existsSync(join(cwd, 'r'))).toBe(false);
});

test('a file that fails after the run costs neither its report nor the others', async () => {
  const cwd = folder();
  mkdirSync(join(cwd, 'taken'));
  let printed = '';
  const stream = { isTTY: false, write: (text) => void (printed += text) };
  const format = [
    { format: 'junit', file: 'taken' },
    { format: 'json', file: 'r.json' },
  ];
  const session = { cwd, env: {}, stdout: stream, stderr: stream };
  await expect(publish(assembleReport({ tier1: lint() }), { format }, session)).rejects.toThrow('cannot write taken');
  expect(printed).toContain('<testsuites');
  expect(existsSync(join(cwd, 'r.json'))).toBe(true);
});

test.each([
  [{ isTTY: true }, true],
  [{ isTTY: false }, false],
  [{ isTTY: true, env: { NO_COLOR: '1' } }, false],
  [{ isTTY: true, env: { NO_COLOR: '' } }, true],
  [{ isTTY: true, env: { TERM: 'dumb' } }, false],
])('with %j, colour is %s', async (options, coloured) => {
  expect((await run('', options)).stderr.includes('\u001b[31mCRITICAL')).toBe(coloured);
});

test('annotations name files from the working folder, or from the workspace on GitHub', async () => {
  const top = folder(under('a/b', brokenPlugin));
  const file = async (args, cwd, env) =>
    /file=(.*?),/.exec((await cli([...args, '--format', 'github'], { cwd, env })).stdout)[1];
  expect(await file(['a/b'], top)).toBe('a/b/hooks/hooks.json');
  expect(await file(['--root', 'b'], join(top, 'a'))).toBe('b/hooks/hooks.json');
  expect(await file(['./b'], join(top, 'a'), { GITHUB_WORKSPACE: top })).toBe('a/b/hooks/hooks.json');
  expect(await file([join(top, 'a/b')], folder())).toBe('hooks/hooks.json');
});

test('--help ends with examples and the exit codes', async () => {
  expect((await run('--help')).stdout).toMatch(
    /\nExamples:\n {2}skillgate [^]*\nExit codes:\n {2}0 .*\n {2}1 .*\n {2}2 .*\n {2}3 .*\n$/,
  );
});
