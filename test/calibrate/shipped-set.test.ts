import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, sampleRankCorrelation } from 'simple-statistics';
import { expect, test } from 'vitest';
import { selectRubrics } from '../../eval/calibrate/selection.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { projectRoot } from '../support/cli.ts';

const { groups, warnings } = selectRubrics(openWorkspace(projectRoot));
const { levels } = JSON.parse(readFileSync(join(projectRoot, 'calibration/levels.json'), 'utf8'));
const all = groups.flatMap(({ samples }) => samples);
const idOf = ({ key }) => key.replace(/\.score-.*/, '');
const side = (samples, wanted) => samples.filter(({ kind }) => kind === wanted);
const lengths = (samples) => samples.map(({ file }) => file.text.length);

test('there are twelve rubrics, and levels for each sample and no other', () => {
  expect([groups.length, warnings]).toEqual([12, []]);
  expect(Object.keys(levels).sort()).toEqual(all.map(idOf).sort());
});

test.each(groups.map((group) => [group.rubric.name, group]))('%s', (_, { rubric, samples }) => {
  for (const sample of samples) {
    const own = levels[idOf(sample)];
    expect(own.filter((level) => [1, 2, 3, 4, 5].includes(level))).toHaveLength(rubric.dimensions.length);
    expect(mean(own), sample.key).toBeCloseTo(sample.label, 9);
    const passes = sample.label >= rubric.threshold && rubric.dimensions.every(({ floor = 1 }, i) => own[i] >= floor);
    expect(passes, sample.key).toBe(sample.kind === 'good');
  }
  const [good, bad] = [side(samples, 'good'), side(samples, 'bad')];
  expect([good.length, bad.length]).toEqual([3, 3]);
  // No score is in band for both a good and a bad sample.
  expect(Math.min(...good.map(({ label }) => label)) - Math.max(...bad.map(({ label }) => label))).toBeGreaterThan(1);
  // No length parts good from bad, and a judge that only counted characters would fail calibration.
  expect(Math.max(...lengths(bad))).toBeGreaterThan(Math.min(...lengths(good)));
  expect(Math.max(...lengths(good))).toBeGreaterThan(Math.min(...lengths(bad)));
  expect(
    Math.abs(
      sampleRankCorrelation(
        lengths(samples),
        samples.map(({ label }) => label),
      ),
    ),
  ).toBeLessThan(0.7);
});

test('over the whole set, length says little of the label', () => {
  expect(
    Math.abs(
      sampleRankCorrelation(
        lengths(all),
        all.map(({ label }) => label),
      ),
    ),
  ).toBeLessThan(0.3);
});
