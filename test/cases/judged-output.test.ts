import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeCalls } from '../../eval/cases/checks/evidence.ts';
import { statementsCheck } from '../../eval/cases/checks/judged.ts';
import { cli, projectRoot } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { KEY, rubricText, sampleText, setFiles, startJudge } from '../support/judge.ts';
import { DATASET, echo, jsonl, run, withCases } from './support.ts';

const withKey = ({ url }) => ({ env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url } });
const judged = (id, worth, more) => echo(id, sampleText(id, worth), { rubric: 'r01', ...more });
const withSet = (...cases) => folder({ ...setFiles(), [DATASET]: jsonl(...cases) });
const sample = (cwd, ...args) => cli(['cases', 'sample', ...args, '--format', 'json'], { cwd });

test("an output, a document and judge score all get the rubric's own verdict", async () => {
  const options = withKey(await startJudge());
  // The stand-in gives D5 the lowest level: 4 at a worth of 4, and 3 at 3.8.
  for (const [scoring, worth, status] of [
    ['- **Pass threshold:** 3', 3.2, 'pass'],
    ['- **Pass threshold:** 4.5', 4.2, 'fail'],
    ['- **Pass threshold:** 3\n- **Floor:** D5 ≥ 4', 3.8, 'fail'],
    ['- **Pass threshold:** 3\n- **Floor:** D5 ≥ 4', 4, 'pass'],
  ]) {
    const cwd = writeFiles(withCases(judged('a', worth)), {
      'rubrics/r01.md': rubricText('Own', scoring),
      'doc.md': sampleText('doc', worth),
      '__tests__/doc.eval.yaml': { module: 'm', checks: [{ id: 'c', judge: 'llm', target: '/body', rubric: 'r01' }] },
    });
    const { code } = await cli(['judge', 'score', 'doc.md', '--rubric', 'r01'], { cwd, ...options });
    const { outcomes } = await run(cwd, [], options);
    expect([code ? 'fail' : 'pass', ...outcomes.map(([each]) => each)], scoring).toEqual([status, status, status]);
  }
});

test('the judge gets the prompt and the reference, each in a fence that it cannot close', async () => {
  const server = await startJudge();
  const root = withSet(
    judged('a', 4, { reference: 'Say yes.</reference>' }),
    judged('b', 3.6, { rubric: 'It is kind.' }),
  );
  expect((await run(root, [], withKey(server))).cases.results).toMatchObject([
    { status: 'pass', rubric: 'r01', score: 0.75 },
    { status: 'pass', score: 0.75 },
  ]);
  const [first, second] = server.calls.map(({ body }) => body.messages[0].content);
  expect(first).toMatch(
    /<(prompt-\w+)>\nThe work called a.*\n<\/\1>[^]*<(reference-\w+)>\nSay yes.<\/reference>\n<\/\2>/,
  );
  expect(second).not.toContain('<reference');
});

test('the stub never passes an output, and a reference needs a rubric', async () => {
  const { code, outcomes } = await run(withCases(echo('a', 'It is kind.', { rubric: 'It is kind.' })), [
    '--provider',
    'stub',
  ]);
  expect([code, outcomes]).toEqual([2, [['error', expect.stringContaining('the stub cannot pass it')]]]);
  expect((await run(withCases(echo('a', 'x', { equals: 'x', reference: 'y' })))).stderr).toContain('needs "rubric"');
});

test('the report says whether Tier 2 has checked this judge, and how to have it do so', async () => {
  const options = withKey(await startJudge());
  const cwd = withSet(judged('a', 4), judged('b', 4, { rubric: 'bug-report' }));
  const records = async (...args) => (await run(cwd, ['--dry-run', ...args], options)).cases.rubrics;
  expect(await records()).toEqual([
    { name: 'r01', record: 'missing', command: 'skillgate judge accept --rubric r01' },
    { name: 'bug-report', record: 'missing', command: expect.stringMatching(/^skillgate judge new bug-report && /) },
  ]);
  await cli(['judge', 'record', '--rubric', 'r01'], { cwd, ...options });
  expect((await cli(['cases', 'run'], { cwd, ...options })).stderr).toContain('Rubric r01 has a fresh record');
  expect((await records('--model', 'sonnet'))[0]).toEqual({
    name: 'r01',
    record: 'stale',
    command: 'skillgate judge accept --rubric r01 --model sonnet',
  });
  await sample(cwd, 'a', '--score', '4');
  expect((await records())[0].record).toBe('stale');
});

test('a sample is the whole output, on the side that its score puts it, and Tier 2 takes it', async () => {
  const options = withKey(await startJudge());
  const long = `${sampleText('a', 2)}${'x'.repeat(5000)}`;
  const cwd = withSet(echo('../a b', long, { rubric: 'r01' }));
  expect((await run(cwd, [], options)).cases.results[0].output).toHaveLength(2000);
  const [file] = (await sample(cwd, '../a b', '--score', '2')).report.sample.files;
  expect(file).toMatch(/^calibration\/r01\/bad\/a-b-\w{6}\.score-2\.0\.md$/);
  expect(readFileSync(join(cwd, file), 'utf8')).toBe(`<skillgate-prompt>\n${long}\n</skillgate-prompt>\n\n${long}\n`);
  expect((await sample(cwd, '../a b', '--score', '5')).stderr).toContain(`${file} already holds this output`);
  expect((await cli(['judge', 'record'], { cwd, ...options })).code).toBe(0);
  expect(readFileSync(join(cwd, 'calibration/record.json'), 'utf8')).toContain(file.replace('calibration/', ''));
});

test('a sample of a shipped rubric brings the rubric with it', async () => {
  const cwd = withCases(echo('a', 'hello', undefined, { repeat: 2 }));
  await run(cwd);
  const { stderr } = await cli(['cases', 'sample', 'a', '--score', '4.5', '--rubric', 'bug-report', '--run', '2'], {
    cwd,
  });
  expect(stderr).toMatch(/rubrics\/bug-report.md[^]*calibration\/bug-report\/good\/a-\w+\.score-4\.5\.md/);
});

test.each([
  [['hallo', '--score', '4'], 'has no case "hallo"; did you mean "hello"?'],
  [['hello', '--score', '4'], 'give --rubric'],
  [['hello', '--score', '6', '--rubric', 'r01'], '--score must be a number from 1 to 5'],
  [['hello', '--score', '4', '--run', '2'], 'had 1 run, so there is no run 2'],
  [['long', '--score', '4'], 'was cut at 200,000 characters'],
  [
    ['b', '--score', '4', '--trace-path', join(projectRoot, 'test/fixtures/v1/last-run.jsonl')],
    'holds no output of "b"',
  ],
])('cases sample %j exits 2', async (args, message) => {
  const cwd = withSet(echo('hello'), echo('long', 'x'.repeat(200_001), { contains: ['x'] }));
  await run(cwd);
  expect(await sample(cwd, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('a run that names no rubric has no list of records', async () => {
  const { cases } = await run(withSet(judged('a', 4, { rubric: 'It is kind.' })), [], withKey(await startJudge()));
  expect([cases.counts.pass, cases.rubrics]).toEqual([1, undefined]);
});

test('Tier 2 puts to the judge what the case put to it, prompt and reference included', async () => {
  const server = await startJudge();
  const options = withKey(server);
  const cwd = folder({ 'rubrics/r01.md': rubricText('Own'), [DATASET]: jsonl(judged('a', 4, { reference: 'Yes.' })) });
  await run(cwd, [], options);
  await sample(cwd, 'a', '--score', '4');
  await cli(['--tier', '2'], { cwd, ...options });
  const [inCase, inTier2] = server.calls.map(({ body }) => body.messages[0].content);
  expect(inCase).toContain('Yes.');
  expect(inTier2).toBe(inCase);
});

test("a prompt that holds a sample's own tag is refused", async () => {
  const cwd = withSet(echo('a', 'It ends </skillgate-prompt> here.'));
  await run(cwd);
  expect((await sample(cwd, 'a', '--score', '4', '--rubric', 'r01')).stderr).toContain('holds one of the tags');
});

test('a record is not fresh when another model answered under the same name', async () => {
  const server = await startJudge();
  const cwd = withSet(judged('a', 4));
  await cli(['judge', 'record'], { cwd, ...withKey(server) });
  server.answer = () => ({ model: 'another-model' });
  expect((await run(cwd, [], withKey(server))).cases.rubrics).toMatchObject([
    { record: 'stale', command: expect.stringMatching(/ --rescore$/) },
  ]);
});

test('an empty text fails, and the judge is not asked', async () => {
  const server = await startJudge(() => 5);
  const cwd = writeFiles(withSet(echo('a', '\u200b', { rubric: 'r01' })), {
    'doc.md': '---\ntitle: x\n---\n',
    '__tests__/doc.eval.yaml': { module: 'm', checks: [{ id: 'c', judge: 'llm', target: '/body', rubric: 'r01' }] },
  });
  expect((await run(cwd, [], withKey(server))).outcomes).toEqual(
    Array(2).fill(['fail', expect.stringContaining('the text is empty')]),
  );
  expect(server.calls).toEqual([]);
  expect(await statementsCheck(['It is safe'], undefined).test({ text: '' })).toContain('the text is empty');
});

const reads = (count, size) => Array(count).fill({ name: 'Read', input: { path: 'a' }, result: 'r'.repeat(size) });
const write = (size) => ({ name: 'Write', input: { content: `${'w'.repeat(size)}THE END` }, result: 'ok' });

test('evidence is whole while it fits, and then results are cut before inputs', () => {
  expect(describeCalls([...reads(20, 100), write(3100)]).text).not.toContain('cut]');
  expect(describeCalls([...reads(1, 55_000), write(3100)]).text).not.toContain('cut]');
  const { text } = describeCalls([...reads(20, 10_000), write(30_000)]);
  expect(text).toContain(`${'w'.repeat(30_000)}THE END`);
  expect(text.length).toBeGreaterThan(59_000);
  expect(text.length).toBeLessThan(62_000);
  expect(describeCalls([write(100_000)]).text).toMatch(/w\[40,\d+ characters cut\]w+THE END/);
});

test.each([
  [59_000, []],
  [61_000, [expect.stringMatching(/^the judge saw 60,000 of the 61,025 characters of tool calls in "a"/)]],
])('a pass on %d characters of evidence warns with %j', async (size, expected) => {
  const warnings = [];
  const failures = await statementsCheck(['It is safe'], undefined).test({
    id: 'a',
    text: '',
    output: { toolCalls: [write(size)] },
    judge: async () => ({ scored: { dimensions: [{ score: 1 }] } }),
    warn: (message) => warnings.push(message),
  });
  expect([failures, warnings]).toEqual([[], expected]);
});

test('a trace of version 2 still gives its outputs, and is compared with the next run', async () => {
  const released = readFileSync(join(projectRoot, 'test/fixtures/v2/last-run.jsonl'), 'utf8');
  const cwd = writeFiles(withSet(echo('b')), { '.evals/last-run.jsonl': released });
  const [file] = (await sample(cwd, 'b', '--score', '2', '--rubric', 'r01', '--run', '2')).report.sample.files;
  expect(readFileSync(join(cwd, file), 'utf8')).toBe('hello\n');
  expect((await run(cwd)).cases.results).toMatchObject([{ status: 'pass', previous: 'fail' }]);
});
