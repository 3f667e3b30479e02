import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { describe, expect, test, vi } from 'vitest';
import { DATASET, echo, jsonl } from '../cases/support.ts';
import { cli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { judged, rubricText, sampleText } from '../support/judge.ts';

const output = (id, worth, ...more) => echo(id, sampleText(id, worth), { rubric: 'r01' }, ...more);
const samplesIn = (root) =>
  readdirSync(join(root, 'calibration/r01'), { recursive: true })
    .flatMap((path) => (path.endsWith('.md') ? path.replaceAll('\\', '/').replace(/-\w{6}\./, '.') : []))
    .sort();

async function afterRun(...cases) {
  const project = await judged({ 'rubrics/r01.md': rubricText('r01'), [DATASET]: jsonl(...cases) });
  await project.run('cases run --target echo');
  project.judge.calls.length = 0;
  return project;
}
const three = () => afterRun(output('sure', 5), output('poor', 2.2), output('close', 3.6));

test("it offers the most doubtful first, hides the judge's score until it has an answer, and resumes", async () => {
  const { root, run, judge } = await three();
  const first = await run('judge label', { input: 'r\n9\n3,2\ns\nq\n' });
  const [asked, answered] = first.stderr.split('Saved.');
  expect(asked).toMatch(/1 of 3: close[^]*Prompt:\n  The work[^]*Output:\n  The work[^]*Level 1:/);
  expect(asked).not.toMatch(/judge gave|because/);
  expect(answered).toMatch(
    /^\nThe judge gave 3.6.\n  D1 Clarity 4: because of D1[^]*2 of 3: poor[^]*3 of 3: sure[^]*1 labelled, 2 left/,
  );
  expect([first.code, samplesIn(root)]).toEqual([0, ['bad/close.score-3.2.md']]);

  expect((await run('judge label', { input: '2\r\n5' })).stderr).toMatch(/1 of 2: poor[^]*2 labelled, 0 left/);
  expect([samplesIn(root), judge.calls]).toEqual([
    ['bad/close.score-3.2.md', 'bad/poor.score-2.0.md', 'good/sure.score-5.0.md'],
    [],
  ]);
  expect((await run('judge label')).code).toBe(0);
});

test('Ctrl-C stops it and keeps what was given, and no answer at all is no verdict', async () => {
  const { root, run } = await three();
  expect((await run('judge label')).code).toBe(2);
  const [input, stop] = [new PassThrough(), new AbortController()];
  const running = run('judge label', { input, signal: stop.signal });
  input.write('4\n');
  await vi.waitFor(() => expect(running.output.stderr).toContain('2 of 3'), 10_000);
  stop.abort();
  expect([(await running).code, samplesIn(root)]).toEqual([0, ['good/close.score-4.0.md']]);
});

test('an output cannot drive the terminal, and a repeated one is asked once', async () => {
  const { run } = await afterRun(echo('a', `${sampleText('a', 4)}\u001b[2J`, { rubric: 'r01' }, { repeat: 3 }));
  const { stderr } = await run('judge label');
  expect([stderr.includes('\u001b'), stderr]).toEqual([false, expect.stringMatching(/1 of 1: a#1[^]*\\u001b\[2J/)]);
});

test('outputs with no rubric, and those of a run with no judge, can be labelled', async () => {
  const { run, json } = await judged({
    'rubrics/r01.md': rubricText('r01'),
    [DATASET]: jsonl(output('a', 4), echo('b')),
  });
  expect((await run('judge label')).stderr).toContain('make some with: skillgate cases run');
  await run('cases run --target echo --trace-path t.jsonl', { env: { ANTHROPIC_API_KEY: '' } });
  expect((await json('judge label t.jsonl --dry-run')).label).toMatchObject({
    left: [{ id: 'a' }],
    warnings: [expect.stringContaining('1 output has no named rubric')],
  });
  expect((await json('judge label t.jsonl --dry-run --rubric r01')).label.left).toMatchObject([
    { id: 'a' },
    { id: 'b', output: 'hello' },
  ]);
  expect((await json('judge label t.jsonl --dry-run --rubric bug-report')).label.left).toMatchObject([{ id: 'b' }]);
});

test('answers come from a file, all or none', async () => {
  const { root, json } = await three();
  const answer = (answers) => (writeFiles(root, { 'a.json': answers }), json('judge label --answers a.json'));
  for (const [answers, message] of [
    ['{"sure": 5, "pooor": 2}', 'a.json:1:13: there is no output "pooor" to label; did you mean "poor"?'],
    ['{"sure": 5, "poor": 0}', '"poor" needs a score from 1 to 5, but has 0'],
    ['{"sure": 5, "poor": [2]}', 'needs a score'],
    ['{"sure": true}', 'needs a score'],
    ['[5]', 'must hold an object'],
  ])
    expect(await answer(answers)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(await answer({ sure: 5, poor: '2,5', close: null })).toMatchObject({
    code: 0,
    label: { labelled: 2, left: [{ id: 'close' }] },
  });
  expect((await answer({ sure: 1 })).label).toMatchObject({
    labelled: 0,
    warnings: [expect.stringContaining('1 answer was not used')],
  });
  expect(samplesIn(root)).toEqual(['bad/poor.score-2.5.md', 'good/sure.score-5.0.md']);
});

describe('the JSON of claude plugin eval', () => {
  const runOf = ([evidence, votes]) => ({
    graders: [{ name: 'polite', evidence, judgeVotes: [...votes].map((vote) => vote === 'P') }, { name: 're' }],
  });
  const resultOf = (...runs) => ({
    schemaVersion: 1,
    cases: [
      {
        name: 'greet',
        promptMarkdown: 'Greet Ada.',
        graders: [
          { name: 'polite', type: 'llm', config: { criteria: 'It is polite.' } },
          { name: 're', type: 'regex' },
        ],
        arms: { with: runs.map(runOf) },
      },
    ],
  });
  const RESULT = resultOf(['Hello.', 'PPP'], ['Go away.', 'PFP'], ['Hello.', 'PPP'], ['Idiot.', 'FFF']);
  const label = (cwd, input, ...args) => cli(['judge', 'label', 'r.json', '--format', 'json', ...args], { cwd, input });

  test('has its votes measured against the verdicts, which last from run to run', async () => {
    const cwd = folder({ 'r.json': RESULT });
    const first = await label(cwd, 'fail\n');
    expect(first.stderr).toMatch(
      /1 of 3: greet\/polite\/with#2[^]*Go away[^]*It is polite.\nGive pass or fail .*Saved.\nThe grader passed it: 2 of 3/,
    );
    expect([first.code, first.report.label.graders[0].status]).toEqual([2, 'skipped']);
    const { code, report } = await label(cwd, 'p\nf\n');
    expect([code, report.label.graders]).toMatchObject([
      1,
      [
        {
          reason: 'it passed 1 of the 2 labelled to fail',
          falseFails: { count: 0, of: 1 },
          mistakes: [{ id: 'greet/polite/with#2', passed: true, evidence: 'Go away.' }],
        },
      ],
    ]);
    writeFiles(cwd, { 'r.json': resultOf(['Idiot.', 'FFF'], ['Go away.', 'FFF'], ['Hello.', 'PPP']) });
    expect(await label(cwd, '')).toMatchObject({ code: 0, stderr: '' });
    expect(JSON.parse(readFileSync(join(cwd, 'calibration/grader-verdicts.json'), 'utf8')).version).toBe(1);
  });

  test.each([
    [{ cases: [] }, 'is neither a trace'],
    [{ ...RESULT, schemaVersion: 2 }, 'has version 2'],
    [resultOf(['Hello.', '']), 'holds no votes'],
    ['{"cases": ', 'r.json:1'],
  ])('%j is refused', async (content, message) => {
    expect(await label(folder({ 'r.json': content }), '')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
