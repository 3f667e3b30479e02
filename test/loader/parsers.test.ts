import { expect, onTestFinished, test } from 'vitest';
import { Parsers } from '../../eval/loader/programs/parsers.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import { folder } from '../support/folder.ts';

function parse(files) {
  const parsers = new Parsers({}, folder());
  onTestFinished(() => parsers.close());
  return Promise.all(
    Object.entries(files).map(([path, text]) => parsers.javaScript(sourceOf(path, text), 'module', false)),
  );
}

test('copies of a script are parsed once', async () => {
  const [first, second] = await parse({ 'a/run.js': 'import "x"', 'b/run.js': 'import "x"' });
  expect(second).toBe(first);
});

test('scripts of one name and length each get their own result', async () => {
  const outcomes = await parse({ 'a/run.js': 'f(1)', 'b/run.js': 'f(1;', 'c/run.js': 'f(1)' });
  expect(outcomes.map(({ status }) => status)).toEqual(['parsed', 'invalid', 'parsed']);
});

test('a file is a new object when only its mark or its encoding has changed', () => {
  const parsers = new Parsers({}, folder());
  const file = sourceOf('a.md', 'a');
  const files = [file, { ...file, bom: true }, { ...file, bom: true, encoding: 'UTF-16' }];
  expect(files.map((each) => parsers.intern(each) === each)).toEqual([true, true, true]);
});

test('a script that is too long is not parsed again by the next run', async () => {
  const parsers = new Parsers({}, folder());
  const file = sourceOf('a.sh', '#'.repeat(600_000));
  const first = parsers.shell(file, {});
  expect((await first).status).toBe('skipped');
  await parsers.startRun();
  expect(parsers.shell(file, {})).toBe(first);
});
