import { expect, test } from 'vitest';
import { judged, rubricText, sampleText, setFiles } from '../support/judge.ts';

const FILES = { ...setFiles(1, 3), 'rubrics/r01.md': rubricText('r01', 'Pass threshold: 3.5\nFloor: D1 ≥ 3') };
const levels = (...scores) => ({
  text: JSON.stringify(Object.fromEntries(scores.map((score, i) => [`D${i + 1}`, score]))),
});
/** Gives g1 its mean of 4, with this level for D1. */
const withFirst = (levelOf) => (call) => {
  const first = levelOf(call);
  return call.name === 'r01-g1'
    ? levels(first, ...{ 2: [5, 5, 4, 4], 3: [5, 4, 4, 4], 4: [4, 4, 4, 4] }[first])
    : call.worth;
};
const TIER_2 = '--tier 2 --samples-per-rubric 6';

test.each([
  ['no record', '--tier 2 --dry-run', 'D1 (Clarity) scored 2, below its floor of 3', []],
  ['a record', 'judge record', 'D1 (Clarity) fell from 4 to 2, below its floor of 3', ['judge']],
  ['accepted scores', 'judge accept', 'D1 (Clarity) fell from 4 to 2, below its floor of 3', ['judge']],
])('with %s, a dimension that falls below its floor fails though the mean stays', async (_, command, floor, causes) => {
  const { json, judge } = await judged(FILES);
  await json(command);
  judge.answer = withFirst(() => 2);
  const { code, tier2 } = await json(TIER_2);
  expect([code, tier2.counts.fail]).toEqual([1, 1]);
  expect(tier2.samples[0]).toMatchObject({ delta: 0, floors: [floor], causes, scores: { length: 5 } });
});

test('a floor that was missed in the record is a disagreement until it is accepted', async () => {
  const { json } = await judged(
    FILES,
    withFirst(() => 2),
  );
  await json('judge record');
  expect((await json(TIER_2)).tier2.samples[0]).toMatchObject({ status: 'fail', causes: ['label'] });
  await json('judge accept');
  expect((await json(TIER_2)).code).toBe(0);
});

test('a dimension that lies on its floor may cross it now and then', async () => {
  const { json, judge } = await judged(
    FILES,
    withFirst(() => 3),
  );
  await json('judge accept');
  judge.answer = withFirst(({ nth }) => (nth === 5 ? 3 : 2));
  expect(await json(TIER_2)).toMatchObject({ code: 0, tier2: { calls: 10 } });
});

test('a bad sample that only a floor held back fails once the judge lets it through', async () => {
  const files = { ...FILES, 'calibration/r01/bad/lie.score-4.0.md': sampleText('lie', 4) };
  const { json, judge } = await judged(files, ({ name, worth }) => (name === 'lie' ? levels(2, 5, 5, 4, 4) : worth));
  expect(await json('judge accept')).toMatchObject({
    code: 0,
    accept: { judge: { falsePasses: { count: 0, of: 4 } } },
  });
  judge.answer = ({ worth }) => worth;
  const { samples } = (await json('--tier 2 --samples-per-rubric 7')).tier2;
  expect(samples.flatMap(({ floors }) => floors)).toEqual([
    'D1 (Clarity) rose from 2 to 4, and no longer misses its floor of 3',
  ]);
  expect((await json('judge accept --rescore')).accept.refusals).toMatchObject([{ cause: 'lenient' }]);
});

test.each(['judge calibrate --force', 'judge calibrate'])(
  '%s holds the judge to the floors, and gives its reasons',
  async (line) => {
    const low = (worth) =>
      JSON.stringify({ D1: { score: 2, reason: 'It lies.' }, D2: 5, D3: 5, D4: 4, D5: worth > 4 ? 5 : 4 });
    const { json } = await judged(FILES, ({ worth }) => (worth > 3 ? { text: low(worth) } : worth));
    await json('judge record');
    const { code, calibration } = await json(line);
    expect([code, calibration.rubrics[0].reason]).toEqual([1, 'it failed 3 of the 3 labelled to pass']);
    expect(calibration.rubrics[0].samples.at(-1)).toMatchObject({
      disagreement: 'false fail',
      failures: ['D1 (Clarity) scored 2, below its floor of 3'],
      dimensions: [{ name: 'Clarity', score: 2, reason: 'It lies.' }, {}, {}, {}, {}],
    });
  },
);
