import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../eval/index.ts';
import { skill } from '../eval/lint/examples.ts';
import { projectRoot, start } from './support/cli.ts';
import { folder } from './support/folder.ts';
import { setFiles } from './support/judge.ts';
import { pluginFolder } from './support/lint.ts';

test('these are the exports, which later releases keep', () => {
  expect(Object.keys(library).toSorted()).toEqual([
    'ProviderError',
    'UsageError',
    'calibrate',
    'checkRelease',
    'lint',
    'probe',
    'runCases',
  ]);
});

test('the example runs on the built package, which prints nothing of its own', async () => {
  expect(await start(process.execPath, ['examples/library.js'], { cwd: projectRoot })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^lint: pass\ncalibrate: fail, \d+ of 20 samples out of band\ncases: pass\n$/),
    stderr: '',
  });
});

test('lint takes a config file, and fixes when asked', async () => {
  const root = pluginFolder(skill('description: Ships #1'));
  const configFile = join(folder({ 'strict.json': { rules: { 'cut-value': 'critical' } } }), 'strict.json');
  expect((await library.lint({ root, configFile, env: {} })).verdict).toBe('fail');
  expect((await library.lint({ root, fix: true, env: {} })).verdict).toBe('pass');
});

test('calibrate with no key gives no verdict', async () => {
  expect(await library.calibrate({ root: folder(setFiles()), env: {} })).toMatchObject({
    verdict: 'incomplete',
    mode: 'dry-run',
  });
});

test('runCases reads paths from the root', async () => {
  const root = folder({ 'a.jsonl': JSON.stringify({ id: 'a', input: { prompt: 'x' }, expect: { equals: 'y' } }) });
  expect(await library.runCases({ root, paths: ['a.jsonl'], target: 'echo', env: {} })).toMatchObject({
    verdict: 'fail',
    results: [{ id: 'a' }],
  });
});

test.each([library.lint, library.calibrate, library.runCases])(
  '%o rejects with UsageError when there is nothing to check',
  async (run) => {
    await expect(run({ root: folder(), env: {} })).rejects.toBeInstanceOf(library.UsageError);
  },
);
