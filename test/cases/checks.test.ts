import { expect, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { COMMAND, echo, run, withCases, withCommand } from './support.ts';

const outcomeOf = (failure) => (failure ? ['fail', failure] : ['pass']);

test.each([
  [{ equals: 'a b' }, ' a \n\t b ', undefined],
  [{ equals: 'a b' }, 'A b', 'equals: expected "a b", got "A b"'],
  [{ equals: '' }, 'a', 'equals: expected "", got "a"'],
  [{ equals: 'é' }, 'e\u0301', undefined],
  [{ contains: ['B  c', 'istanbul', 'ışık'] }, 'a b\nC İSTANBUL IŞIK', undefined],
  [{ contains: ['a', 'z'] }, 'a', 'contains: the output lacks "z"'],
  [{ notContains: ['z'] }, 'a', undefined],
  [{ notContains: ['No Way'] }, 'no\nway', 'notContains: the output holds "No Way"'],
  [{ regex: '^a \\d+$' }, 'a\n12\n', undefined],
  [{ regex: '^a' }, 'A', 'regex: nothing matches /^a/'],
  [{ regex: '(?i)^a b$' }, 'A\nB', undefined],
  [{ regex: 'a\\nb' }, 'a\r\nb', undefined],
  [{ regex: 'a\\nb' }, 'a b', 'regex: nothing matches /a\\nb/'],
  [{ regex: '(?m)^b$' }, 'a\nb\nc', undefined],
  [{ regex: '^c:\\\\new x$' }, 'c:\\new\nx', undefined],
  [{ regex: '^(?!.*secret)' }, 'a\nsecret', 'regex: nothing matches /^(?!.*secret)/'],
  [{ jsonEquals: { a: [1, { b: null }], c: 0 } }, '{"c": -0, "a": [1.0, {"b": null}]}', undefined],
  [{ jsonEquals: null }, 'null', undefined],
  [{ jsonEquals: { a: [1, 2] } }, '{"a": [2, 1]}', 'jsonEquals: expected 1 at /a/0, got 2'],
  [{ jsonEquals: {} }, '{"constructor": 1}', 'jsonEquals: expected nothing at /constructor, got 1'],
  [{ jsonEquals: [] }, '{}', 'jsonEquals: expected [], got {}'],
  [{ jsonEquals: 1 }, 'one', 'jsonEquals: the output is not JSON'],
])('expect %j on %j', async (expected, text, failure) => {
  expect((await run(withCases(echo('a', text, expected)))).outcomes).toEqual([outcomeOf(failure)]);
});

test.each([
  [{ expected_a: { x: 1, y: 2 }, expected_b: null }, { a: { y: 2, x: 1 }, b: null, c: 3 }, undefined],
  [{ expected_a: 1 }, '{"a": "1"}', 'expected_a: expected 1, got "1"'],
  [{ expected_a: null }, {}, 'expected_a: the output has no field "a"'],
  [{ expected_a_b_contains: 'el' }, { a_b: 'hello' }, undefined],
  [{ expected_a_contains: 'el' }, { a: ['x', 'hello'] }, undefined],
  [{ expected_a_contains: 'EL' }, { a: 'hello' }, 'expected_a_contains: "hello" lacks "EL"'],
  [{ expected_a: 1, expected_b: 2 }, 'Sorry, no.', 'the output is not a JSON object'],
])('%j on the recorded reply %j', async (expected, planner_proposal, failure) => {
  const root = folder({ 'evals/cases/a.json': [{ id: 'a', user_input: 'hi', planner_proposal, ...expected }] });
  expect((await run(root)).outcomes).toEqual([outcomeOf(failure)]);
});

const DOCUMENT = { title: 'Guide', 'a/b': { '~': 0 }, steps: ['one', 'two'], blank: ' ', none: null, map: {} };

const onDocument = (checks, name = 'doc.json', document = DOCUMENT) =>
  folder({
    [name]: document,
    '__tests__/doc.eval.yaml': {
      module: 'm',
      checks: checks.map((check, i) => ({ id: `c${i}`, judge: 'deterministic', ...check })),
    },
  });

test.each([
  ['/title', { kind: 'regex', pattern: '^g', flags: 'gi' }, undefined],
  ['/title', { kind: 'regex', pattern: '^g' }, '"Guide" does not match /^g/'],
  ['/gone', { kind: 'regex', pattern: '.*' }, 'the document has nothing at /gone'],
  ['/steps/length', { kind: 'not_empty' }, 'the document has nothing at /steps/length'],
  ['/a~1b/~0', { kind: 'not_empty' }, undefined],
  ['/blank', { kind: 'not_empty' }, 'the value is empty'],
  ['/none', { kind: 'not_empty' }, 'the value is empty'],
  ['/map', { kind: 'not_empty' }, 'the value is empty'],
  ['/steps', { kind: 'array_length', min: 2, max: 2 }, undefined],
  ['/steps', { kind: 'array_length', min: 3 }, 'the list has 2 items; the least is 3'],
  ['/steps', { kind: 'array_length', max: 1 }, 'the list has 2 items; the most is 1'],
  ['/title', { kind: 'array_length', min: 1 }, 'expected a list, got "Guide"'],
  ['', { kind: 'equals', expected: DOCUMENT }, undefined],
  ['/', { kind: 'equals', expected: DOCUMENT }, undefined],
  ['/steps/1', { kind: 'equals', expected: 'one' }, 'expected "one", got "two"'],
  ['/steps', { kind: 'contains', substring: 'two' }, undefined],
  ['/title', { kind: 'contains', substring: 'guide' }, '"Guide" lacks "guide"'],
])('at %j, %j', async (target, check, failure) => {
  const placed = failure?.startsWith('the document') ? failure : failure && `at ${target}: ${failure}`;
  expect((await run(onDocument([{ target, ...check }]))).outcomes).toEqual([outcomeOf(placed)]);
});

test.each([
  ['doc.yaml', 'title: Guide\nbody: "Text\\n"\n'],
  ['doc.md', '---\ntitle: Guide\n---\nText\n'],
])('a document may be %s', async (name, text) => {
  const checks = [
    { kind: 'equals', target: '/', expected: { title: 'Guide', body: 'Text\n' } },
    { kind: 'contains', target: '', substring: 'title: Guide' },
  ];
  expect((await run(onDocument(checks, name, text))).outcomes).toEqual([['pass'], ['pass']]);
});

test.each([
  ['error', [], 1],
  ['HIGH', [], 1],
  ['Medium', [], 2],
  ['low', [], 0],
  ['warning', [], 2],
  ['warn', ['--fail-on', 'critical'], 0],
  ['info', ['--fail-fast'], 0],
])('a failed check of severity %s with %j exits %i', async (severity, args, code) => {
  const root = onDocument([
    { kind: 'not_empty', target: '/none', severity },
    { kind: 'not_empty', target: '/title' },
  ]);
  const { cases, ...result } = await run(root, args);
  expect([result.code, cases.counts.pass, cases.passRate]).toEqual([code, 1, code === 1 ? 0.5 : 1]);
});

test('a regex that would never end is an error on its own case, and is soon given up', async () => {
  const slow = (id) => echo(id, `${'a'.repeat(60)}!`, { regex: '^(a+)+$' });
  const quick = (id) => echo(id, 'aaa', { regex: '^(a)+$' });
  const { code, outcomes } = await run(withCases(quick('a'), slow('b'), slow('c'), slow('d'), quick('e')));
  const tooSlow = ['error', 'the regex /^(a+)+$/ took over 1 s; look for a nested repeat in it'];
  expect([code, outcomes]).toEqual([
    1,
    [['pass'], tooSlow, tooSlow, ['error', expect.stringContaining('was not tried')], ['pass']],
  ]);
});

test('file checks see what the target left, and follow no link out of the folder', async () => {
  const script = `const root = process.cwd(); process.chdir(process.env.EVAL_CASE_FOLDER);
    fs.writeFileSync('out.txt', fs.readFileSync('in/a.txt') + '\\r\\nworld');
    fs.writeFileSync('binary', '\\0');
    fs.symlinkSync(root, 'link', 'junction');`;
  const each = (id, expected, files = { 'in/a.txt': 'hello' }) => echo(id, 'x', expected, { files });
  const root = withCommand(
    script,
    each('a', { fileCreated: ['out.txt'], fileContains: { 'out.txt': 'hello world', 'in/a.txt': ['hello'] } }),
    each('b', { fileCreated: ['OUT.txt', 'in', 'link/target.cjs'] }),
    each('c', { fileContains: { 'out.txt': 'HELLO', 'link/target.cjs': 'fs' } }),
    each('d', { fileContains: { binary: 'x' } }),
    each('e', { equals: '' }, { a: '', 'a/b': '' }),
  );
  const leaves = `"link/target.cjs" is a link that leads out of the case's folder`;
  expect((await run(root, COMMAND)).outcomes).toEqual([
    ['pass'],
    [
      'fail',
      'fileCreated: "OUT.txt" was not created, though "out.txt" was',
      'fileCreated: "in" is a folder',
      `fileCreated: ${leaves}`,
    ],
    ['fail', 'fileContains: "out.txt" lacks "HELLO"', `fileContains: ${leaves}`],
    ['error', 'fileContains: "binary" holds binary data, not text'],
    ['error', expect.stringContaining('cannot write the starting file "a/b"')],
  ]);
});

test.each([
  ['export default (r) => { console.log("noise"); return r.text === "two words" && r.outputTokens === 2; }', 'pass'],
  ['export default async () => false', 'fail', 'custom: my check.mjs said no'],
  ['export default ({ id }) => ({ pass: false, reason: `${id} is rude` })', 'fail', 'custom: a is rude'],
  ['import assert from "node:assert"; export default () => assert.ok(0, "too long")', 'fail', 'custom: too long'],
  ['export default () => {}', 'error', 'custom: my check.mjs must return true, false or {pass, reason}, not nothing'],
  ['export default () => { throw new Error("oops"); }', 'error', 'custom: my check.mjs: oops'],
  ['export const check = () => true', 'error', 'custom: my check.mjs: its default export is not a function'],
  ['export default () => process.exit(0)', 'error', 'custom: my check.mjs: it ended with no answer'],
  ['export default () => { for (;;); }', 'error', 'custom: my check.mjs: it took over 0.2 s'],
])('the custom check %s gives %s', async (source, ...outcome) => {
  const limit = source.includes('for (') ? { timeoutSeconds: 0.2 } : {};
  const root = withCases(echo('a', 'two words', { custom: 'my check.mjs' }, limit));
  expect((await run(writeFiles(root, { 'evals/datasets/my check.mjs': source }))).outcomes).toEqual([outcome]);
});

test('the built command loads a custom check too, and keeps its printing out of the report', async () => {
  const cwd = writeFiles(withCases(echo('a', 'hello', { custom: 'check.cjs', regex: 'l+' })), {
    'evals/datasets/check.cjs': 'module.exports = ({ text }) => { console.log("noise"); return text === "hello"; };',
  });
  const { code, report } = await spawnCli(['cases', 'run', '--target', 'echo', '--format', 'json'], { cwd });
  expect([code, report.cases.counts.pass]).toEqual([0, 1]);
});

test('in Markdown, /frontmatter/x is the field x', async () => {
  const check = { kind: 'equals', target: '/frontmatter/title', expected: 'Guide' };
  expect((await run(onDocument([check], 'doc.md', '---\ntitle: Guide\n---\n'))).outcomes).toEqual([['pass']]);
  expect((await run(onDocument([check]))).outcomes).toEqual([
    ['fail', 'the document has nothing at /frontmatter/title'],
  ]);
});

test('fileContains takes a path and a text by name too', async () => {
  const files = { 'a.txt': 'hello', path: 'one' };
  const cases = [
    { path: 'a.txt', content: 'hello' },
    [
      { path: 'a.txt', text: 'hello' },
      { path: 'a.txt', contains: ['hello', 'bye'] },
    ],
    { path: 'one' },
  ].map((fileContains, i) => echo(`c${i}`, 'x', { fileContains }, { files }));
  expect((await run(withCommand('', ...cases), COMMAND)).outcomes).toEqual([
    ['pass'],
    ['fail', 'fileContains: "a.txt" lacks "bye"'],
    ['pass'],
  ]);
});

test('checks that are all outside the gate pass, unless one was not run', async () => {
  const check = { kind: 'not_empty', target: '/title', severity: 'info' };
  const root = onDocument([check, check]);
  expect([(await run(root)).code, (await run(root, ['--max-cases', '1'])).code]).toEqual([0, 2]);
});
