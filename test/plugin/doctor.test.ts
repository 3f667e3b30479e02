import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer } from '../../plugin/scripts/answer.mjs';
import { cleanEnv, projectRoot } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { brokenPlugin, context, copyOfPlugin, soundPlugin, typed, under, withCli } from './fixtures.ts';

function withRubrics(files) {
  const root = folder(files);
  for (const part of ['rubrics/bug-report.md', 'calibration/bug-report'])
    cpSync(join(projectRoot, part), join(root, part), { recursive: true });
  return root;
}

const doctor = (text, overrides) => answer('doctor', typed(text), context(overrides));

test('what only Tier 2 needs is listed as missing, and Tier 1 gives the verdict', async () => {
  const reply = await doctor('', { cwd: folder(soundPlugin) });
  expect(reply).toMatch(/^Set-up\n {2}ok +Node 20\.20\.0\n {2}ok +skillgate \d/);
  expect(reply).toMatch(/missing +Python 3[^]*missing +ANTHROPIC_API_KEY[^]*missing +Rubrics/);
  expect(reply).toMatch(/0 CRITICAL[^]*Exit code 0/);
});

test('the key is reported and never shown', async () => {
  const env = cleanEnv({ ANTHROPIC_API_KEY: 'made-up-key', ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' });
  const reply = await doctor('', { cwd: withRubrics(soundPlugin), env });
  expect(reply).toMatch(/ok +ANTHROPIC_API_KEY is set[^]*ok +Rubrics: Tier 2 would score 2 samples[^]*missing +Record/);
  expect(reply).not.toContain('made-up-key');
});

test('--root reaches Tier 1', async () => {
  const reply = await doctor('--root "a b"', { cwd: folder(under('a b', brokenPlugin)) });
  expect(reply).toMatch(/gone\.sh[^]*Exit code 1/);
});

test('an old Node or a missing command is a problem', async () => {
  for (const nodeVersion of ['20.9.0', '21.7.0', '22.11.0'])
    expect(await doctor('', { cwd: folder(soundPlugin), nodeVersion })).toMatch(/problem +Node[^]*Exit code 2/);
  expect(await doctor('', { pluginRoot: copyOfPlugin() })).toMatch(/problem +the skillgate command[^]*Exit code 2/);
});

test('a command that does not start is a problem', async () => {
  const reply = await answer('doctor', typed(''), withCli('console.error("damaged"); process.exit(2)'));
  expect(reply).toMatch(/problem .* does not start: damaged[^]*Exit code 2/);
});

test('--calibrate-judge passes the flags of the judge on, and its failure fails', async () => {
  const cli = withCli(
    `const args = process.argv.slice(2); console.log(args.join(' ')); process.exitCode = +(args[0] === 'judge')`,
  );
  expect(await answer('doctor', typed('--calibrate-judge --rubric a --model m --model n --dry-run'), cli)).toMatch(
    /\njudge calibrate --rubric=a --model=m --model=n --dry-run\n\nExit code 1/,
  );
});

test.each([
  ['--calibrate', /Unknown option '--calibrate'/],
  ['--dry-run', /--dry-run needs --calibrate-judge/],
])('%s is refused', async (text, message) => {
  const reply = await doctor(text);
  expect(reply).toMatch(message);
  expect(reply).toContain('Exit code 2');
});
