import { expect, test } from 'vitest';
import { judged, sampleText, setFiles } from '../support/judge.ts';

async function plan(files, flags = '') {
  const { tier2 } = await (await judged(files)).json(`--tier 2 --dry-run ${flags}`.trim());
  const count = (wanted) => tier2.samples.filter(({ kind }) => kind === wanted).length;
  const names = tier2.samples.map(({ file }) => file.replace(/calibration\/(\w+)\/\w+\/(\w+).*/, '$1-$2'));
  return { names, sides: [count('good'), count('bad')], warnings: tier2.warnings };
}

test('a seed gives the same plan for ever, and another seed another', async () => {
  const { names } = await plan(setFiles(12, 3), '--sample-rubrics 3');
  expect(names.join(' ')).toMatchInlineSnapshot(`"r03-g3 r03-b1 r07-g3 r07-b1 r12-g1 r12-b1"`);
  expect((await plan(setFiles(12, 3), '--sample-rubrics 3 --seed 0')).names).not.toEqual(names);
});

test('new labels leave the plan alone', async () => {
  const relabelled = Object.entries(setFiles(12, 3)).map(([path, text]) => [path.replace('.0.md', '.1.md'), text]);
  expect(await plan(Object.fromEntries(relabelled))).toEqual(await plan(setFiles(12, 3)));
});

test.each([
  ['', [10, 10], []],
  ['--samples-per-rubric 1', [5, 5], []],
  ['--samples-per-rubric 3 --sample-rubrics 3', [5, 4], []],
  ['--sample-rubrics 99', [12, 12], ['99 rubrics were asked for; the plan takes all 12']],
  ['--rubric r01 --samples-per-rubric 99', [3, 3], ['1 rubric has fewer than 99 samples; the plan takes all of them']],
  ['r04', [1, 1], []],
  ['--rubric r01,r02 --rubric r03 --rubric r01', [3, 3], []],
])('"%s" splits into %j', async (flags, sides, warnings) => {
  expect(await plan(setFiles(12, 3), flags)).toMatchObject({ sides, warnings });
});

test('config sets the draw, and a flag beats it', async () => {
  const files = {
    ...setFiles(12, 3),
    'config.json': { tiers: { tier_2_smoke: { sample_rubrics: 2, samples_per_rubric: 4, seed: 7 } } },
  };
  expect(await plan(files)).toEqual(await plan(setFiles(12, 3), '--sample-rubrics 2 --samples-per-rubric 4 --seed 7'));
  expect((await plan(files, '--sample-rubrics 1')).sides).toEqual([2, 2]);
});

test('what the plan cannot cover is said', async () => {
  const { 'rubrics/r01.md': rubric } = setFiles();
  const samples = ['a/good/x', 'a/good/y', 'lost/bad/z'].map((path) => [
    `calibration/${path}.score-4.md`,
    sampleText(path, 4),
  ]);
  const config = { judge_models: { overrides: { gone: 'haiku' } } };
  expect(
    await plan({
      'rubrics/a.md': rubric,
      'rubrics/b.md': rubric,
      'config.json': config,
      ...Object.fromEntries(samples),
    }),
  ).toMatchObject({
    sides: [2, 0],
    warnings: [
      'rubric "b" has no samples in calibration/b/good or bad',
      'the samples in calibration/lost have no rubric',
      'judge_models.overrides names "gone", which is no rubric',
      'rubric "a" has only good samples',
    ],
  });
});
