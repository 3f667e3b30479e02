import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCases } from '../../eval/cases/run/run-cases.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cli, projectRoot } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
import { DATASET, echo, jsonl, run, startService, withCases } from './support.ts';

const TRACE = '.evals/last-run.jsonl';
const failing = (id) => echo(id, 'hello', { equals: 'bye' });
const statuses = ({ cases }) => cases.results.map(({ status }) => status).join(' ');
const traceOf = (root, path = TRACE) =>
  readFileSync(join(root, path), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('a case may reach its limits, and fails past them', async () => {
  const words = (count) => 'a '.repeat(count);
  const turns = (id, count) => ({ ...echo(id), input: { prompt: 'hello', turns: count } });
  const root = withCases(
    echo('a', words(512)),
    echo('b', words(513)),
    { ...echo('c', words(513)), maxOutputTokens: 513 },
    turns('d', 4),
    turns('e', ['one', 'two', 'three', 'four']),
  );
  expect((await run(root)).outcomes).toEqual([
    ['pass'],
    ['fail', 'budget: 513 output tokens; the limit is 512'],
    ['pass'],
    ['pass'],
    ['fail', 'budget: 5 turns; the limit is 4'],
  ]);
});

test.each([
  ['8', 0, 'pass pass pass pass'],
  ['7', 1, 'pass pass pass pass'],
  ['3', 1, 'pass pass skipped skipped'],
])('with a cap of %s tokens, a run of 8 exits %i whatever the gate', async (cap, code, expected) => {
  const root = withCases(...['a', 'b', 'c', 'd'].map((id) => echo(id, 'hello', { regex: 'l+' })));
  const result = await run(root, ['--max-total-tokens', cap, '--min-pass-rate', '0']);
  expect([result.code, statuses(result)]).toEqual([code, expected]);
});

test('cases beyond 500 are not run, are reported, and count against the gate', async () => {
  const root = withCases(...Array.from({ length: 502 }, (_, i) => echo(`c${i}`)));
  const { code, cases, stderr } = await run(root, ['--format', 'console']);
  expect([code, cases.counts, cases.passRate]).toEqual([1, { pass: 500, fail: 0, error: 0, skipped: 2 }, 500 / 502]);
  expect(stderr).toContain('SKIP  c500, c501\n      not run: beyond the limit of 500 cases (--max-cases)');
});

test.each([
  [[], 1, 'pass fail pass pass'],
  [['--min-pass-rate', '0.75'], 0, 'pass fail pass pass'],
  [['--min-pass-rate', '0.76'], 1, 'pass fail pass pass'],
  [['--min-pass-rate', '0.5', '--fail-fast'], 1, 'pass fail skipped skipped'],
])('the gate with %j exits %i', async (args, code, expected) => {
  const result = await run(withCases(echo('a'), failing('b'), echo('c'), echo('d')), args);
  expect([result.code, statuses(result)]).toEqual([code, expected]);
});

test('flags beat the environment, which beats config, and an empty variable is unset', async () => {
  const root = writeFiles(withCases(echo('a')), { 'config.json': { cases: { min_pass_rate: 0.1 } } });
  const gate = async (args, value) => (await run(root, args, { env: { EVAL_MIN_PASS_RATE: value } })).cases.minPassRate;
  expect([await gate(['--min-pass-rate', '.3'], '0.2'), await gate([], '0.2'), await gate([], ' ')]).toEqual([
    0.3, 0.2, 0.1,
  ]);
});

test.each([
  [{ EVAL_DATASET: 'more.jsonl' }, 'pass'],
  [{ EVAL_TAGS: 'quick, ' }, 'pass'],
  [{ EVAL_MAX_CASES: '1' }, 'fail skipped'],
  [{ EVAL_FAIL_FAST: 'TRUE' }, 'fail skipped'],
  [{ EVAL_FAIL_FAST: '0' }, 'fail pass'],
  [{ EVAL_MAX_TOTAL_TOKENS: '1' }, 'fail skipped'],
  [{ EVAL_MAX_OUTPUT_TOKENS: '1' }, 'fail fail'],
  [{ EVAL_MAX_TURNS: '1' }, 'fail fail'],
  [{ EVAL_TARGET: 'command', EVAL_TARGET_COMMAND: 'echo bye', EVAL_TIMEOUT_SECONDS: '50' }, 'pass fail'],
])('%j gives %s', async (env, expected) => {
  const root = withCases(failing('a'), {
    ...echo('b', 'two words'),
    tags: ['quick'],
    input: { prompt: 'two words', turns: 2 },
  });
  expect(statuses(await run(writeFiles(root, { 'more.jsonl': jsonl(echo('m')) }), [], { env }))).toBe(expected);
});

test.each([
  [
    [],
    { EVAL_MIN_PASS_RATE: '101' },
    'EVAL_MIN_PASS_RATE must be a fraction from 0 to 1, or a percentage up to 100, but is "101"',
  ],
  [[], { EVAL_TRACE: 'maybe' }, 'EVAL_TRACE must be true or false, but is "maybe"'],
  [[], { EVAL_TIMEOUT_SECONDS: '30s' }, 'EVAL_TIMEOUT_SECONDS must be above 0 and at most 86400, but is "30s"'],
  [['--max-cases', '0'], {}, '--max-cases must be a whole number of 1 or more, but is "0"'],
])('a bad setting exits 2 and names its source (%#)', async (args, env, message) => {
  expect(await run(withCases(echo('a')), args, { env })).toMatchObject({ code: 2, stderr: `error: ${message}\n` });
});

test('each run replaces the trace whole, and says what moved', async () => {
  const root = withCases(echo('a'), failing('b'), echo('c'));
  await run(root);
  const first = statSync(join(root, TRACE)).ino;
  writeFiles(root, { [DATASET]: jsonl(failing('a'), echo('b'), echo('c'), echo('d')) });
  const { stderr } = await cli(['cases', 'run'], { cwd: root });
  expect(stderr).toContain('Moved since the run before:\n  a: pass → fail\n  b: fail → pass\n\n');
  expect(stderr).toMatch(
    /FAIL {2}a \(evals\/datasets\/a.jsonl:1\)\n +equals: expected "bye"[^]*\nTotal +3\/4 +75% +\d/,
  );
  expect(traceOf(root)).toMatchObject([
    { type: 'run.start', version: 3, target: 'echo', cases: 4 },
    { type: 'case', id: 'a', status: 'fail', previous: 'pass' },
    ...['b', 'c', 'd'].map((id) => ({ type: 'case', id, status: 'pass' })),
    { type: 'run.summary', verdict: 'fail', passRate: 0.75 },
  ]);
  // A new file took its place, so a reader never sees half of one.
  expect([statSync(join(root, TRACE)).ino === first, readdirSync(join(root, '.evals'))]).toEqual([
    false,
    ['last-run.jsonl'],
  ]);
});

test('the trace can be turned off or moved', async () => {
  const root = withCases(echo('a'));
  await run(root, [], { env: { EVAL_TRACE: 'false' } });
  await run(root, ['--no-trace']);
  await run(root, ['--trace'], { env: { EVAL_TRACE: 'off', EVAL_TRACE_PATH: 'out/t.jsonl' } });
  expect([existsSync(join(root, TRACE)), traceOf(root, 'out/t.jsonl').length]).toEqual([false, 3]);
});

test('a newer trace and a file that is no trace are refused and kept; a damaged one is a warning, an unwritable one exits 2', async () => {
  const newer = jsonl({ type: 'run.start', version: 4 });
  const root = writeFiles(withCases(echo('a')), { [TRACE]: newer });
  expect(await run(root)).toMatchObject({ code: 2, stderr: expect.stringContaining('has version 4, which is newer') });
  expect(await run(root, ['--trace-path', DATASET])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not a trace'),
  });
  expect((await run(root, ['--trace-path', 'evals'])).code).toBe(2);
  expect([traceOf(root), traceOf(root, DATASET)]).toEqual([[JSON.parse(newer)], [echo('a')]]);

  const damaged = await run(writeFiles(root, { [TRACE]: '{"type": "ru' }));
  expect([damaged.code, damaged.cases.warnings]).toEqual([0, [expect.stringContaining('was damaged')]]);
  const unwritable = await run(root, ['--trace-path', `${DATASET}/t`]);
  expect([unwritable.code, unwritable.cases.warnings]).toEqual([
    2,
    [expect.stringContaining('cannot write the trace')],
  ]);
});

test('failing cases and an unwritable trace exit 2, and both are reported', async () => {
  const root = withCases(echo('a', 'a', { equals: 'b' }));
  expect(await run(root, ['--trace-path', `${DATASET}/t`])).toMatchObject({
    code: 2,
    cases: { counts: { fail: 1 }, warnings: [expect.stringContaining('cannot write the trace')] },
  });
});

test('as a function, a run takes numbers, warns of a cost cap that cannot act, and stops on a signal', async () => {
  const workspace = openWorkspace(withCases(echo('a')));
  expect(await runCases(workspace, { env: {}, maxCost: 1 })).toMatchObject({
    verdict: 'pass',
    warnings: ['nothing reported a cost, so the cost cap had no effect'],
  });
  expect(await runCases(workspace, { env: {}, signal: AbortSignal.abort() })).toMatchObject({
    verdict: 'incomplete',
    counts: { pass: 0, skipped: 1 },
  });
});

test('the gate is 100% by default; an error counts against it, and stops a --fail-fast run', async () => {
  const { flags } = await startService(({ body }) => (body.id === 'b' ? {} : { text: 'hello' }));
  const root = withCases(echo('a'), echo('b'), echo('c'), echo('d'));
  expect(await run(root, flags)).toMatchObject({ code: 1, cases: { passRate: 0.75, minPassRate: 1 } });
  expect(statuses(await run(root, [...flags, '--fail-fast']))).toBe('pass error skipped skipped');
});

test.each([
  ['100', 1],
  ['95', 0.95],
  ['95%', 0.95],
  ['99.9', 0.999],
  ['1%', 0.01],
  ['1', 1],
  ['0.5', 0.5],
  ['0', 0],
])('EVAL_MIN_PASS_RATE=%s is a gate of %d', async (value, gate) => {
  expect((await run(withCases(echo('a')), [], { env: { EVAL_MIN_PASS_RATE: value } })).cases.minPassRate).toBe(gate);
});

test('a trace of version 1, as first released, is still compared with', async () => {
  const released = readFileSync(join(projectRoot, 'test/fixtures/v1/last-run.jsonl'), 'utf8');
  const { cases } = await run(writeFiles(withCases(failing('a'), echo('b'), echo('c')), { [TRACE]: released }));
  expect([cases.results.map(({ previous }) => previous), cases.warnings]).toEqual([['pass', 'fail', undefined], []]);
});
