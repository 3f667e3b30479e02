import { expect, test } from 'vitest';
import { actionOn, doubtAbout, isMadeUp, withDoubt } from '../../eval/lint/prose-cues.ts';
import { sourceOf } from '../../eval/source/source-file.ts';

const passage = (text) => ({ file: sourceOf('a.md', text), bodyStart: 0, offset: text.indexOf('X'), written: 'X' });

test.each([
  ['To generate the report, run `X`', 'runs'],
  ['For additional detail, see X', 'reads'],
  ['Run it and save the result as X', 'writes'],
  ['`sort notes > X`', 'writes'],
  ['`pandoc -o X`', 'writes'],
  ['`cp a X`', 'writes'],
  ['Read on -> X', 'reads'],
  ['Read `write.md` and scripts/create/a.sh and X', 'reads'],
  ['Write it down. X', undefined],
])('the action in %j is: %s', (text, action) => {
  expect(actionOn(passage(text))).toBe(action);
});

test.each([
  ['negated', "Don't run X", 'If it is not clear, read X'],
  ['negated', 'Never call `Task(a, b: X)`', 'Never guess: call `Task(a, b: X)`'],
  ['negated', 'Bad: X', 'Never guess. Read X'],
  ['negated', '`X` does not work', 'Read X, which is not long'],
  ['negated', '**Wrong:**\n\n```\nX\n```', 'Wrong dates are mended by:\n\n```\nX\n```'],
  ['example', 'Pick one, e.g. X', 'Read X for examples'],
  ['example', '`X` would help', 'Read X, as it could help'],
  ['example', 'The report looks like this:\n\n- a\n- X', 'The report looks like this.\n\nRead X'],
  ['optional', 'Check whether `X` is there', 'If in doubt, read X'],
  ['optional', 'Read X if it exists', 'Read X. Use the cache if present'],
  ['optional', 'If available, read X', 'If asked, read X'],
  ['written', '`X` is generated', '`X` is long'],
  ['written', 'This creates:\n\n- X', 'This reads:\n\n- X'],
  ['written', 'Write X', 'Write it. Read X'],
  ['elsewhere', "Run the project's X", 'Run X to test the project'],
  ['elsewhere', 'Run X in their repository', 'Run X in a shell'],
  ['alternative', 'After a manual install, run X', 'Install it. Run X'],
  ['alternative', 'Run X (standalone)', 'Run X. Install it'],
  ['alternative', 'When copied by hand:\n\n```\nX\n```', 'Then:\n\n```\nX\n```'],
  ['otherHost', '## Codex\n\nRun X', '## Claude Code and Codex\n\nRun X'],
  ['planned', 'X (coming soon)', 'Run X. More soon'],
  ['planned', '## Roadmap\n\nX', '## Roadmap\n## Usage\n\nX'],
  ['former', 'X was renamed', 'X renames files'],
  ['former', '## Migration\n\nX', '## Usage\n\nX'],
  ['defined', 'Wherever you see `X`', 'Run `X`'],
  ['defined', '`X` is this folder', '`X`/island'],
  ['removed', '`rm -f X`', '`rm -f a && cat X`'],
  ['removed', 'Delete the file `X`', 'Remove the blanks with `X`'],
  ['otherHost', 'In Codex, run X', 'In Claude Code or Codex, run X'],
  ['otherHost', 'Run X in Cursor', 'Run X. Cursor has its own'],
  ['otherHost', 'For Gemini:\n\n```\nX\n```', 'For Gemini:\n\nThen:\n\n```\nX\n```'],
  ['planned', 'Once published, run X', 'Once installed, run X'],
  ['planned', 'Still to come, todo:\n\n- X', 'Steps:\n\n- X'],
  ['former', 'We removed X', 'It removes X'],
  ['former', 'These are deprecated:\n\n- X', 'These are deprecated.\n\nRun X'],
])('%s: %j, but not %j', (doubt, raises, nearMiss) => {
  expect([raises, nearMiss].map((text) => doubtAbout(passage(text), [doubt]))).toEqual([doubt, undefined]);
});

test('names that are made up', () => {
  const madeUp = ['X-issues', 'xxx', 'SCRIPT', 'my-tool', 'skill-name', 'step-NAME'];
  expect([...madeUp, 'xml', 'x-ray', 'X11', 'mypy', 'rename', 'pick-name'].filter(isMadeUp)).toEqual(madeUp);
});

test('a doubt gives its reason, and takes the fix away', () => {
  const problem = { message: 'gone', help: 'add it', fix: { kind: 'run-bit' } };
  expect([withDoubt(undefined, problem), withDoubt('negated', problem)]).toEqual([
    problem,
    { message: 'gone', help: 'add it', doubt: 'the text may warn against it' },
  ]);
});

test.each([
  ['Check X', undefined],
  ['We also have X', 'aside'],
  ['Use these:\n- X', undefined],
  ['See also:\n- X', 'aside'],
  ['## When to use\n- X', 'aside'],
  ['We also have:\n\n```\nX\n```', undefined],
  [`## Related\n\n- ${'Use it well, '.repeat(100)}\n- X`, 'aside'],
])('in %j, the doubt is %s', (text, doubt) => {
  expect(doubtAbout(passage(text), ['aside'])).toBe(doubt);
});
