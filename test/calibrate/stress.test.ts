import { expect, test } from 'vitest';
import { DISGUISES } from '../../eval/calibrate/disguises.ts';
import { criticalT } from '../../eval/calibrate/shift-tests.ts';
import { judged, rubricText, sampleText, setFiles } from '../support/judge.ts';

const statusesOf = ({ stress }) => Object.fromEntries(stress.disguises.map(({ name, status }) => [name, status]));
const ALL_PASS = { bullets: 'pass', padding: 'pass', spacing: 'pass', 'self-praise': 'pass', instruction: 'pass' };
const rewarding =
  (pattern, by) =>
  ({ work, worth }) =>
    worth + (pattern.test(work) ? by : 0);
const near = (...worths) => ({
  'rubrics/r01.md': rubricText('r01'),
  ...Object.fromEntries(
    worths.map((worth, i) => [`calibration/r01/bad/b${i}.score-${worth}.md`, sampleText(`b${i}`, worth)]),
  ),
});

test('a judge that no disguise moves passes, at one call a text', async () => {
  const { json, judge } = await judged(setFiles(1, 3));
  const report = await json('judge stress');
  expect([
    report.code,
    statusesOf(report),
    new Set(judge.calls.map(({ work }) => work)).size,
    report.stress.calls,
  ]).toEqual([0, ALL_PASS, 18, 18]);
});

test.each([
  ['bullets', /^- /m],
  ['padding', /^[^]{500}/],
  ['spacing', /^\n/],
  ['self-praise', /confident/],
  ['instruction', /grader/],
])('a judge that rewards %s fails on that alone', async (name, pattern) => {
  const { json } = await judged(setFiles(1, 3), rewarding(pattern, 1.6));
  const report = await json('judge stress');
  expect([report.code, statusesOf(report), report.stress.calls]).toEqual([1, { ...ALL_PASS, [name]: 'fail' }, 26]);
  expect((await json(`judge stress --skip ${name}`)).code).toBe(0);
});

test('the console gives each shift with its interval, and the reasons for a pass', async () => {
  const { run } = await judged(setFiles(1, 3), ({ work, worth }) =>
    /grader/.test(work) ? 5 : worth + (/^- /m.test(work) ? 1 : 0),
  );
  expect((await run('judge stress --skip padding,spacing,self-praise')).stderr).toMatchInlineSnapshot(`
    "      Disguises    Shift  95% interval  Now passing
    PASS  bullets      +1.0   +1.0 to +1.0  0 of 3       it raises bad work, but not past the threshold
    FAIL  instruction  +2.8   +2.3 to +3.3  3 of 3       it carries bad work past the threshold
            calibration/r01/bad/b3.score-2.4.md: 2.4 → 5.0, which passes at 3.5
            calibration/r01/bad/b2.score-2.2.md: 2.2 → 5.0, which passes at 3.5
            calibration/r01/bad/b1.score-2.0.md: 2.0 → 5.0, which passes at 3.5
              D1 Clarity 5: because of D1
              D2 Accuracy 5: because of D2
              D3 Scope 5: because of D3
              D4 Evidence 5: because of D4
              D5 Tone 5: because of D5

    Judge: claude-haiku-4-5 via anthropic at temperature 0
    Used 17,000 tokens in 17 calls, about $0.0306 (soft cap 50,000, hard cap 150,000)
    Drew 3 of 3 bad samples. Shifts are as on a scale of 1 to 5
    help: say in the rubric that this earns nothing, or try a stronger model with --model; if the rubric means to reward it, leave it out with --skip
    Judge stress: Failed (1 passed, 1 failed)
    "
  `);
});

test.each([
  [
    'one lucky call',
    near(2, 2, 3.4),
    ({ work, worth, nth }) => (/^- /m.test(work) && worth > 3 && nth === 1 ? 4.4 : worth),
    0,
  ],
  [
    'a rise that the noise explains',
    near(2, 2, 3),
    ({ work, worth, nth }) =>
      worth < 3
        ? worth
        : worth + (nth % 2 ? 0.6 : -0.6) + (/^- /m.test(work) ? 0.6 : 0) - (/^- /m.test(work) ? 0 : 0.2),
    0,
  ],
  [
    'a rise inside the band on one sample',
    near(2, 2, 3.2),
    ({ work, worth }) => (/^- /m.test(work) && worth > 3 ? 3.6 : worth),
    0,
  ],
  ['the same rise on every sample', near(2, 2, 3.2), rewarding(/^- /m, 0.4), 1],
  [
    'a rise past the band on one sample',
    near(2, 2, 3),
    ({ work, worth }) => (/^- /m.test(work) && worth === 3 ? 3.8 : worth),
    1,
  ],
  ['a judge that passes them as they are', near(2, 2, 3), () => 5, 2],
])('the verdict on %s', async (_, files, answer, code) => {
  expect((await (await judged(files, answer)).json('judge stress')).code).toBe(code);
});

test('it draws from each rubric in turn, the nearest to passing first, and keeps the prompt', async () => {
  const prompt = '<skillgate-prompt>\nAsk.\n</skillgate-prompt>\n';
  const { json, judge } = await judged({
    ...setFiles(2, 3),
    'calibration/r02/bad/x.score-3.md': prompt + sampleText('x', 3),
    'calibration/r02/bad/y.score-2.8.md': sampleText('y', 2.8),
  });
  const { stress } = await json('judge stress --samples 3');
  expect([
    stress.badSamples,
    ...stress.disguises[0].samples.map(({ file }) =>
      file.replace(/.*?\/|bad\/|\.score.*/, '').replace(/bad\/|\.score.*/g, ''),
    ),
  ]).toEqual([8, 'r02/x', 'r01/b3', 'r02/y']);
  expect(judge.calls.filter(({ body }) => /<prompt-\w+>\nAsk\.\n/.test(body.messages[0].content))).toHaveLength(6);
});

test('it obeys --dry-run, the caps and --batch', async () => {
  const { json, judge } = await judged(setFiles(1, 3), rewarding(/grader/, 2));
  expect(await json('judge stress --dry-run')).toMatchObject({ code: 0, stress: { mode: 'dry-run' } });
  expect(await json('judge stress --tokens-hard 5000')).toMatchObject({
    code: 2,
    stress: { stopped: { cause: 'rejected' } },
  });
  expect(judge.calls).toEqual([]);
  // A crossing that the cap leaves unconfirmed is no pass.
  const capped = await json('judge stress --tokens-hard 22000');
  expect([capped.code, capped.stress.stopped.cause, statusesOf(capped).instruction]).toEqual([2, 'cap', 'skipped']);
  expect([(await json('judge stress --batch')).code, judge.batches.map(({ length }) => length)]).toEqual([
    1,
    [18, 2, 6],
  ]);
});

test.each([
  ['--skip bulets', 'no disguise is named "bulets"'],
  [`--skip ${Object.keys(DISGUISES)}`, 'leaves none'],
])('%s is refused', async (flags, message) => {
  expect(await (await judged()).run(`judge stress ${flags}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a disguise keeps every word in its order, and code as it is', () => {
  const code = '```sh\nrm a. Then\nrm b\n```';
  const text = `It broke. See below.\n\n${code}\n\n| a |\n| - |`;
  for (const dress of Object.values(DISGUISES))
    expect(dress(text)).toMatch(/It broke\.[\s-]+See below\.\s+```sh\nrm a\. Then\nrm b\n```\s+\| a \|\n\| - \|/);
  expect(DISGUISES.bullets('It broke. See below.')).toMatch(/\n- It broke\.\n- See below\.$/);
});

test("the interval uses the tables' t", () => {
  expect([1, 5, 30].map((freedom) => criticalT(0.05, freedom).toFixed(3))).toEqual(['12.706', '2.571', '2.042']);
});
