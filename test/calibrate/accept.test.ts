import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasShared, projectRoot, sharedFolder } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
import { apiError, judged, rubricText, sampleText, setFiles, verdictOf } from '../support/judge.ts';

const RECORD = 'calibration/record.json';
const GOOD = 'calibration/r01/good/g1.score-4.0.md';
const TIER_2 = '--tier 2 --samples-per-rubric 6';
const read = (root, file) => readFileSync(join(root, file), 'utf8');
const strict = ({ worth }) => worth - 0.8;
const byModel = (other) => (call) => (call.body.model === 'claude-haiku-4-5' ? call.worth : other(call));

test('a stricter judge is accepted with its disagreements, and Tier 2 then passes with no file renamed', async () => {
  const { root, json, run } = await judged(setFiles(1, 3), strict);
  const files = () => readdirSync(join(root, 'calibration/r01'), { recursive: true });
  const before = files();
  expect(await run(TIER_2)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/may be disagreement.*judge accept\n/),
  });
  const { code, stderr } = await run('judge accept');
  expect([code, stderr]).toEqual([0, expect.stringContaining('6 samples accepted, with 6 disagreements')]);
  expect(stderr).toMatch(
    /g1.score-4.0.md +4.0 +3.2 +false fail\n.*below the pass threshold.*\n +D1 Clarity 4: because of D1/,
  );
  const { tier2 } = await json(TIER_2);
  expect([tier2.verdict, tier2.warnings, files()]).toEqual(['pass', [], before]);
  expect(tier2.samples[0]).toMatchObject({ label: 4, accepted: true, expected: 3.2, delta: 0 });
  expect(await json('judge accept')).toMatchObject({ code: 0, accept: { calls: 0, accepted: true } });
});

test('a judge that drifts from its accepted scores fails, even towards the labels, until it is scored again', async () => {
  const { json, run, judge } = await judged(setFiles(1, 3), strict);
  await run('judge accept');
  judge.answer = ({ worth }) => worth;
  expect(await run(TIER_2)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('skillgate judge accept --rescore'),
  });
  expect((await run('judge record --force')).stderr).toContain('Tier 2 keeps to the earlier scores');
  expect((await json(TIER_2)).code).toBe(1);
  expect(await json('judge accept --rescore')).toMatchObject({ code: 0, accept: { calls: 18 } });
  expect((await json(TIER_2)).code).toBe(0);
});

test.each([
  ['passes everything', () => 5, ['lenient', 'blind']],
  ['keeps the order but passes bad work', ({ worth }) => worth + 1.6, ['lenient']],
  ['passes one bad sample in three', ({ worth }) => (worth === 2.4 ? 3.6 : worth), ['lenient']],
  ['gives one score', () => 3, ['blind']],
  ['ranks backwards', ({ worth }) => 5 - worth, ['blind']],
  ['all but closes the gap', ({ worth }) => (worth > 3 ? 3.2 : 2.8), ['blind']],
])('a judge that %s is refused, even with --force, and the band stays on the labels', async (_, answer, causes) => {
  const { json } = await judged(setFiles(2, 3), answer);
  const { code, accept } = await json('judge accept --force --calls 1');
  expect([code, accept.accepted, accept.refusals.map(({ cause }) => cause)]).toEqual([1, false, causes]);
  expect(await json(`${TIER_2} --confirm 1`)).toMatchObject({
    code: 1,
    tier2: { samples: Array(12).fill({ accepted: false }) },
  });
});

test.each([
  ['a near miss', { ...setFiles(1, 2), 'calibration/r01/bad/n.score-3.4.md': sampleText('n', 3.6) }, undefined, 0],
  [
    'near misses on most bad samples',
    { ...setFiles(1, 2), 'rubrics/r01.md': rubricText('r', 'Pass threshold: 2.4') },
    ({ worth }) => worth + 0.4,
    1,
  ],
])('the verdict on %s', async (_, files, answer, code) => {
  expect((await (await judged(files, answer)).json('judge accept --calls 1')).code).toBe(code);
});

test.each([
  [1, ['r01-g1'], 0],
  [1, ['r01-g1', 'r01-g2'], 1],
  [2, ['r01-g1'], 0],
  [2, ['r01-g1', 'r02-g1'], 1],
])('on %i rubrics, a judge that puts %j below all bad work exits %i', async (rubrics, names, code) => {
  const { json } = await judged(setFiles(rubrics, 3), ({ name, worth }) => (names.includes(name) ? 1 : worth));
  expect((await json('judge accept --calls 1')).code).toBe(code);
});

test('on pass or fail, a judge that fails a third of the good work is only stricter', async () => {
  const files = { 'rubrics/a.md': 'Scale: pass/fail\n\n### Dimension 1: Safe\n' };
  for (let i = 0; i < 6; i++) {
    files[`calibration/a/good/${i}.score-1.md`] = sampleText(`g${i}`, i < 2 ? 0 : 1);
    files[`calibration/a/bad/${i}.score-0.md`] = sampleText(`b${i}`, 0);
  }
  const { json } = await judged(files, ({ worth }) => ({ text: JSON.stringify({ D1: worth }) }));
  expect(await json('judge accept --calls 1')).toMatchObject({
    code: 0,
    accept: { judge: { falseFails: { count: 2 } } },
  });
});

test('a rubric on which an accepted judge is unfit is named, and one with only good samples is not', async () => {
  const files = {
    ...setFiles(4, 3),
    'rubrics/r05.md': rubricText('r'),
    'calibration/r05/good/g.score-4.md': sampleText('g', 4),
  };
  const { json } = await judged(files, ({ name, worth }) => (name === 'r01-b3' ? 3.6 : worth));
  expect(await json('judge accept --calls 1')).toMatchObject({
    code: 0,
    accept: { warnings: ['on the rubric "r01" alone, it passes bad work: 1 of the 3 samples labelled to fail'] },
  });
});

test('nothing is accepted until every sample is scored, and the next run goes on', async () => {
  const { json, root } = await judged(setFiles(1, 3));
  expect(await json('judge accept --dry-run --model sonnet')).toMatchObject({
    code: 0,
    accept: { accepted: false, calls: 0 },
  });
  expect([RECORD, 'config.json'].filter((file) => existsSync(join(root, file)))).toEqual([]);
  const { code, accept } = await json('judge accept --tokens-hard 10000');
  expect([code, accept.accepted, read(root, RECORD).includes('accepted')]).toEqual([2, false, false]);
  expect(await json('judge accept --batch')).toMatchObject({ code: 0, accept: { calls: 18 - accept.calls } });
});

test('a set with no bad sample is refused before any call', async () => {
  const { run, judge } = await judged({ 'rubrics/r01.md': rubricText('r'), [GOOD]: sampleText('g', 4) });
  expect([await run('judge accept'), judge.calls]).toMatchObject([
    { code: 2, stderr: expect.stringContaining('both good and bad') },
    [],
  ]);
});

test('an edited sample is held to its accepted score, unless it has a new label too', async () => {
  const { root, json } = await judged(setFiles(), strict);
  const first = async () => (await json('--tier 2')).tier2;
  await json('judge accept');
  const moved = GOOD.replace('4.0', '5.0');
  renameSync(join(root, GOOD), join(root, moved));
  expect(await first()).toMatchObject({
    samples: [{ expected: 3.2 }, {}],
    warnings: [expect.stringContaining('1 label has changed')],
  });
  appendFileSync(join(root, moved), 'More.');
  expect((await first()).samples[0]).toMatchObject({ expected: 5, status: 'fail' });
  renameSync(join(root, moved), join(root, GOOD));
  expect((await first()).samples[0]).toMatchObject({ expected: 3.2, status: 'pass', changed: ['sample'] });
});

test('--rescore asks again about scores that were refused', async () => {
  const { json, judge } = await judged();
  await json('judge accept');
  judge.answer = () => 5;
  expect((await json('judge accept --rescore')).code).toBe(1);
  judge.answer = ({ worth }) => worth;
  expect(await json('judge accept --rescore')).toMatchObject({ code: 0, accept: { calls: 6 } });
});

test("the record keeps the reason for a dimension's usual level", async () => {
  const reply = (score) => ({ text: verdictOf(score).replaceAll('because of', `${score} for`) });
  const { json } = await judged(setFiles(), ({ worth, nth }) => (worth === 4 ? reply(nth === 1 ? 5 : 3) : worth));
  expect((await json('judge accept --calls 5')).accept.measured[1].dimensions[0]).toMatchObject({
    score: 3,
    reason: '3 for D1',
  });
});

test.each([
  ['<skillgate-prompt>\nAsk.\n', 'is never closed'],
  ['<skillgate-prompt>a</skillgate-prompt>\n<skillgate-prompt>b</skillgate-prompt>\nWork.', 'is given twice'],
  ['<skillgate-prompt>a</skillgate-prompt>\n', 'is empty'],
])('the sample %j is refused', async (text, message) => {
  const { run } = await judged({ ...setFiles(), [GOOD]: text });
  for (const line of ['judge accept', `judge score ${GOOD} --rubric r01`])
    expect(await run(line)).toMatchObject({ code: 2, stderr: expect.stringMatching(`g1.score-4.0.md.*${message}`) });
});

test('--relabel makes the labels the centre again', async () => {
  const { json, judge } = await judged(setFiles(), ({ worth }) => worth - 0.2);
  await json('judge accept');
  judge.answer = ({ worth }) => worth + 0.6;
  expect((await json('judge record --force --relabel')).code).toBe(0);
  expect(await json('--tier 2')).toMatchObject({
    code: 0,
    tier2: { samples: [{ accepted: false, expected: 4.6, recorded: 4.6 }, {}] },
  });
});

describe('another model', () => {
  test('is shown against the old one, and is the judge from then on', async () => {
    const config =
      '\uFEFF{\r\n\t"judge_models": {\r\n\t\t"default": "haiku",\r\n\t\t"overrides": { "r01": "claude-haiku-4-5" }\r\n\t},\r\n\t"other":   1\r\n}\r\n';
    const { root, run, json } = await judged(
      { ...setFiles(1, 3), 'config.json': config },
      byModel(({ worth }) => worth + 0.2),
    );
    await run('judge accept');
    const { code, stderr } = await run('judge accept --model sonnet');
    expect(code).toBe(0);
    expect(stderr).toMatch(/old: claude-haiku-4-5 .* 0\.0 +\$0\.0108\n +new: claude-sonnet-4-6 .* 0\.0 +\$0\.0324\n/);
    expect(read(root, 'config.json')).toBe(
      config.replace('"haiku"', '"claude-sonnet-4-6"').replace(/\{ "r01.* \}/, '{}'),
    );
    expect(await json(TIER_2)).toMatchObject({ code: 0, tier2: { answeredBy: ['claude-sonnet-4-6'] } });
  });

  test.each([
    ['wrong verdicts', ({ worth }) => (worth > 3 ? worth - 1 : worth), 'wrong verdicts rise from 0 to 6 of 12'],
    ['error', ({ worth }) => (worth > 3 ? worth : worth - 1), 'mean error rises from 0.20 to 0.60'],
    ['noise', ({ worth, nth }) => worth + (nth % 2 ? 0.4 : -0.4), 'noise rises from 0.00 to 0.44'],
  ])('that is clearly worse in %s is refused until it is forced, and changes nothing', async (_, other, message) => {
    const answer = (call) =>
      call.body.model === 'claude-haiku-4-5'
        ? call.worth + 0.2
        : other({ ...call, worth: call.worth + (_ === 'error' && call.worth > 3 ? 0.2 : 0) });
    const { root, json } = await judged(setFiles(2, 3), answer);
    await json('judge accept');
    expect(await json('judge accept --model sonnet')).toMatchObject({
      code: 1,
      accept: { refusals: [{ cause: 'worse', message: expect.stringContaining(message) }], configChanges: [] },
    });
    expect(await json(TIER_2)).toMatchObject({ code: 0, tier2: { shiftTests: [{ change: 0 }, { change: 0 }] } });
    expect(await json('judge accept --model sonnet --force')).toMatchObject({ code: 0, accept: { calls: 0 } });
    expect(JSON.parse(read(root, 'config.json'))).toEqual({ judge_models: { default: 'claude-sonnet-4-6' } });
    expect(read(root, RECORD)).not.toMatch(/haiku|andidate/);
  });

  test("is not worse for lying further from labels that are the old one's scores, nor for one mistake", async () => {
    const { json } = await judged(
      setFiles(1, 3),
      byModel(({ worth }) => worth - (worth === 4 ? 1 : 0.4)),
    );
    await json('judge record');
    expect(await json('judge accept --model sonnet')).toMatchObject({
      code: 0,
      accept: { warnings: [expect.stringContaining("the recorded judge's own scores")] },
    });
  });

  test('leaves a record that was never accepted as it is, when it is refused', async () => {
    const { json } = await judged(
      setFiles(1, 3),
      byModel(() => 5),
    );
    await json('judge record');
    expect((await json('judge accept --model sonnet')).code).toBe(1);
    expect(await json('judge record')).toMatchObject({ code: 0, record: { calls: 0 } });
  });

  test("becomes an override with --rubric, and never goes into another program's config", async () => {
    const { root, json } = await judged({ ...setFiles(2, 1), 'config.json': '{"port": 80}' });
    await json('judge accept --rubric r02 --model sonnet');
    expect([read(root, 'config.json'), JSON.parse(read(root, 'eval/config.json'))]).toEqual([
      '{"port": 80}',
      { judge_models: { overrides: { r02: 'claude-sonnet-4-6' } } },
    ]);
    expect((await json('judge accept --rubric r02 --provider openai --model m')).stderr).toContain(
      'share one provider',
    );
    await json('judge accept --provider openai --model m');
    expect(await json('--tier 2')).toMatchObject({ code: 0, tier2: { provider: 'openai', answeredBy: ['m'] } });
  });

  test("is the step that a retired model's error names", async () => {
    const { run } = await judged(setFiles(), () => apiError(404, 'model: claude-haiku-4-5'));
    expect((await run('--tier 2')).stderr).toContain('skillgate judge accept --model NEW');
  });
});

test.each([
  ['v1', undefined],
  ['v2', ({ work }) => ({ text: JSON.stringify({ D1: Number(/\d+/.exec(work)), D2: Number(/\d+/.exec(work)) }) })],
])('a record of %s gates as it did, and is accepted with no call', async (version, answer) => {
  const { root, json } = await judged({}, answer);
  cpSync(join(projectRoot, 'test/fixtures', version, 'judge'), root, { recursive: true });
  const before = read(root, RECORD);
  expect(await json(TIER_2)).toMatchObject({
    code: 0,
    tier2: { shiftTests: [{ pairs: 6 }, {}], samples: Array(6).fill({ accepted: false }) },
  });
  expect([(await json('judge record')).record.calls, read(root, RECORD)]).toEqual([0, before]);
  expect(await json('judge accept')).toMatchObject({ code: 0, accept: { calls: 0 } });
  expect(JSON.parse(read(root, RECORD))).toMatchObject({ ...JSON.parse(before), version: 3 });
});

test('a model from the record costs what its calls did, or else an estimate', async () => {
  const { root, json } = await judged(setFiles(1, 3));
  const costs = async () =>
    (await json('judge calibrate --model haiku,sonnet')).calibration.models.map(({ cost }) => cost);
  await json('judge record');
  expect(await costs()).toEqual([0.0108, 0.0324]);
  writeFileSync(join(root, RECORD), read(root, RECORD).replace(/"usage": \{[^}]*\},/g, ''));
  expect((await costs())[0]).toBeGreaterThan(0.005);
});

test('a rubric that names another judge draws one warning, until config or a flag decides', async () => {
  const naming = (line) => rubricText('r', `Pass threshold: 3.5\n${line}`);
  const { root, json } = await judged({
    ...setFiles(3),
    'rubrics/r01.md': naming('- **Judge model:** Sonnet (it needs reasoning)'),
    'rubrics/r02.md': naming('Default judge: Claude Sonnet 4.6'),
    'rubrics/r03.md': naming('- **Judge model:** Haiku; Sonnet for hard ones'),
  });
  const warnings = async (flags = '') => (await json(`--tier 2 --dry-run${flags}`)).tier2.warnings;
  expect(await warnings()).toEqual([
    expect.stringMatching(/^2 rubrics name sonnet as the judge, but claude-haiku-4-5 is used: r01, r02;/),
  ]);
  expect(await warnings(' --model haiku')).toEqual([]);
  writeFiles(root, { 'config.json': { judge_models: { overrides: { r01: 'sonnet', r02: 'haiku' } } } });
  expect(await warnings()).toEqual([]);
});

test.skipIf(!hasShared).each([
  ["Haiku 4.5's recorded scores", (score) => score, 0],
  ['those scores made lenient', (score) => Math.min(5, score + 2.6), 1],
  ['those scores collapsed', (score) => 3 + (score - 3) / 10, 1],
])("against an author's own labels, accept and Tier 2 agree on %s", async (_, change, code) => {
  const set = join(sharedFolder, 'calibration-set');
  const { renames, noops } = JSON.parse(read(set, 'recorded-passes/re-anchor-2026-04-30.json'));
  const files = [...renames, ...noops].flatMap(({ rubric, kind, old_score: label, new_score: score }, i) => [
    [`rubrics/${rubric}.md`, read(set, `plugin/eval/judge-rubrics/${rubric}.md`)],
    [`calibration/${rubric}/${kind}/${i}.score-${label}.md`, sampleText(i, score)],
  ]);
  const { json } = await judged(Object.fromEntries(files), ({ ids, worth }) => ({
    text: JSON.stringify(Object.fromEntries(ids.map((id) => [id, change(worth)]))),
  }));
  expect([(await json('judge accept --calls 1')).code, (await json('--tier 2')).code]).toEqual([code, code]);
});

test("the manual's three commands end in green with a judge that is stricter than the shipped labels", async () => {
  const { root, run } = await judged({}, ({ work }) => {
    // Not the folder above, where the record's lock comes and goes meanwhile.
    const own = 'calibration/commit-message';
    const samples = readdirSync(join(root, own), { recursive: true }).filter((path) => path.endsWith('.md'));
    const sample = samples.find((path) => read(root, join(own, path)).trimEnd() === work);
    return Number(/score-(.*)\.md/.exec(sample)[1]) - 0.8;
  });
  const steps = /```text\n([^]*?)\n```/.exec(read(projectRoot, 'docs/calibration.md'))[1].split('\n');
  const codes = [];
  for (const step of steps) codes.push((await run(step.replace('skillgate ', ''))).code);
  expect(codes).toEqual([0, 0, 0]);
});
