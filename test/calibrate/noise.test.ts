import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judgeByMean } from '../../eval/calibrate/band.ts';
import { projectRoot } from '../support/cli.ts';
import { apiError, judged, setFiles } from '../support/judge.ts';

const swinging =
  (by) =>
  ({ worth, nth }) =>
    worth + [by, -by, 0][nth % 3];

test('only a judge that proves noisy gets six calls a sample, unless --calls says otherwise', async () => {
  const record = async (answer, flags = '') => {
    const { code, record: report } = await (await judged(setFiles(1, 2), answer)).json(`judge record${flags}`);
    return [code, report.calls, report.callsPerSample, report.noise];
  };
  expect(await record(undefined)).toEqual([0, 12, 3, 0]);
  expect(await record(swinging(0.2))).toEqual([0, 24, 6, 0.1789]);
  expect(await record(swinging(0.2), ' --calls 3')).toEqual([0, 12, 3, 0.2]);
});

test('Tier 2 reports the noise, confirms by the mean, and still fails a real move', async () => {
  const { json, judge } = await judged(setFiles(), swinging(0.2));
  await json('judge record');
  judge.answer = ({ worth, nth }) => (worth === 4 && nth === 7 ? 3.2 : worth);
  expect(await json('--tier 2')).toMatchObject({
    code: 0,
    tier2: {
      noise: 0.1789,
      confirm: 8,
      warnings: [],
      samples: [{ average: 'mean', scores: [3.2, 4], score: 3.6 }, {}],
    },
  });
  judge.answer = ({ worth }) => (worth === 4 ? 3.4 : worth);
  expect(await json('--tier 2')).toMatchObject({
    code: 1,
    tier2: { samples: [{ tolerance: 0.5, causes: ['judge'] }, {}] },
  });
});

test('noise that is too large for the band is said, by the record and by Tier 2', async () => {
  const { json } = await judged(setFiles(), swinging(0.4));
  const warning = [
    expect.stringMatching(/noise of 0.36 is too large for the band of ±0.5 .* no verdict up to about ±0.73/),
  ];
  expect((await json('judge record')).record.warnings).toEqual(warning);
  expect(await json('--tier 2')).toMatchObject({ code: 0, tier2: { warnings: warning } });
});

test('a mean outside the band never passes, however noisy the judge', async () => {
  const { json, judge } = await judged(setFiles(), swinging(0.4));
  await json('judge record');
  judge.answer = ({ worth }) => (worth === 4 ? 3.4 : worth);
  expect(await json('--tier 2')).toMatchObject({
    code: 2,
    tier2: { samples: [{ status: 'skipped', tolerance: 0.5, reason: expect.stringContaining("judge's noise") }, {}] },
  });
});

test.each([
  ['a score well inside the band', [3.8], {}, 'pass'],
  ['a score on its edge', [3.5], {}, 1],
  ['a score on an edited rubric that is not right on its label', [3.8], { edited: true }, 1],
  ['three scores far out', [3, 3, 3], {}, 'fail'],
  ['three scores just out', [3.4, 3.4, 3.4], {}, 2],
  ['a mean outside the band that noise explains', Array(8).fill(3.4), { noise: 0.5 }, 'unsure'],
  ['a mean that no noise excuses', Array(8).fill(2.7), { noise: 2 }, 'fail'],
])('%s', (_, scores, band, verdict) => {
  const usual = { label: 4, tolerance: 0.5, noise: 0.25, recorded: [4, 4, 4, 4, 4, 4], edited: false };
  expect(judgeByMean(scores, { ...usual, ...band }, 8)).toBe(verdict);
});

test('a changed temperature is named as the cause', async () => {
  const { run, judge } = await judged();
  await run('judge record');
  judge.answer = ({ body }) => ('temperature' in body ? apiError(400, 'temperature: not allowed') : 3);
  expect((await run('--tier 2')).stderr).toMatch(
    /cause: judge; .*the temperature changed from 0 to the server's default/,
  );
});

test('a set recorded by the first release is fresh, stays as it is, and still gates', async () => {
  const { root, json, judge } = await judged({});
  cpSync(join(projectRoot, 'test/fixtures/v1/judge'), root, { recursive: true });
  const text = () => readFileSync(join(root, 'calibration/record.json'), 'utf8');
  const before = text();
  expect([(await json('judge record')).code, judge.calls.length, text()]).toEqual([0, 0, before]);
  const { code, tier2 } = await json('--tier 2 --samples-per-rubric 6');
  expect([code, tier2.samples.map(({ recorded }) => recorded)]).toEqual([0, [4, 4.2, 4.4, 2, 2.2, 2.4]]);
  expect(tier2.samples.flatMap(({ judgeChanges, changed }) => [...judgeChanges, ...changed])).toEqual([]);
  judge.answer = ({ worth }) => worth - 0.2;
  expect(await json('--tier 2 --samples-per-rubric 6')).toMatchObject({
    code: 1,
    tier2: { shiftTests: [{ status: 'fail', change: -0.2 }, { status: 'pass' }] },
  });
  rmSync(join(root, 'calibration/r01/bad/b1.score-2.0.md'));
  await json('judge record');
  expect(JSON.parse(text())).toMatchObject({ version: 3 });
});

test('a record that was sent no temperature opens whole, and says how to make it anew', async () => {
  const { root, json, judge } = await judged({});
  cpSync(join(projectRoot, 'test/fixtures/v1/judge'), root, { recursive: true });
  const file = join(root, 'calibration/record.json');
  const warning = expect.stringMatching(/^6 samples were recorded at the server's own .* judge accept --rescore$/);
  expect((await json('judge record')).record.warnings).toEqual([]);
  // As the first release wrote it after the API had refused the temperature: the hashes are the same.
  writeFileSync(file, readFileSync(file, 'utf8').replace(/,\s*"temperature": 0/g, ''));
  const before = readFileSync(file, 'utf8');
  expect(await json('judge record')).toMatchObject({ code: 0, record: { warnings: [warning] } });
  expect((await json('judge calibrate')).calibration.warnings).toContainEqual(warning);
  expect([judge.calls.length, readFileSync(file, 'utf8')]).toEqual([0, before]);
  expect((await json('judge record --force')).record.warnings).toEqual([]);
  expect((await json('judge record')).record.warnings).toEqual([]);
});

test('a record that notes a refused temperature is not to be made anew', async () => {
  const { root, json, judge } = await judged();
  judge.answer = ({ body }) => ('temperature' in body ? apiError(400, 'temperature: not allowed') : undefined);
  await json('judge record');
  const { version, samples } = JSON.parse(readFileSync(join(root, 'calibration/record.json'), 'utf8'));
  expect([version, ...Object.values(samples).map((each) => each.temperatureRefused)]).toEqual([3, true, true]);
  expect(await json('judge record')).toMatchObject({ code: 0, record: { calls: 0, warnings: [] } });
});
