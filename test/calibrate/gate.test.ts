import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { readRatings, replayRatings } from '../../bench/gate-ratings.ts';
import { openBench, readPass, replay, simulate } from '../../bench/gate-simulation.ts';
import { hasShared, projectRoot, sharedFolder } from '../support/cli.ts';
import { folder } from '../support/folder.ts';

// A short, seeded run of bench/gate.js. Its bounds are wider than the goals, since so few runs are a coarse measure.
const bench = openBench(projectRoot);

test('noise alone rarely alarms, where the plain rule often does', async () => {
  const healthy = { scenario: 'no drift', noise: 0.2, runs: 200 };
  const { alarms, noVerdict, calls } = await simulate(bench, healthy);
  expect(alarms + noVerdict).toBeLessThanOrEqual(2);
  expect(calls).toBeLessThanOrEqual(23);
  expect((await simulate(bench, { ...healthy, noise: 0.3, runs: 40, confirm: 1 })).alarms).toBeGreaterThan(40);
});

test.each(['all 0.25 lower', 'all 0.5 lower', 'one rubric 1.0 lower', 'good and bad 0.25 closer each'])(
  '%s is caught',
  async (scenario) => {
    expect((await simulate(bench, { scenario, noise: 0.2, runs: 40 })).alarms).toBeGreaterThanOrEqual(95);
  },
);

test.skipIf(!hasShared)('passes of a real judge agree with each other', async () => {
  const root = join(sharedFolder, 'calibration-set');
  const passes = readdirSync(join(root, 'recorded-passes')).map((name) =>
    readPass(JSON.parse(readFileSync(join(root, 'recorded-passes', name), 'utf8'))),
  );
  expect((await replay(openBench(root), passes, { runs: 120 })).alarms).toBeLessThanOrEqual(1);
});

test('ratings in the published form are replayed through the gate', async () => {
  const random = seedrandom('replies');
  const rows = () =>
    Array.from({ length: 80 }, (_, i) => ({
      source: `item ${i}`,
      system_id: 'a',
      all_responses: Array.from(
        { length: 20 },
        () => `On 1-3, 7 of 9 fit.\nRating: ${1 + (i % 2) + Number(random() < 0.7)}`,
      ),
    }));
  const files = ['coh', 'eng', 'nat'].map((name) => [`gpt3.5_${name}_p.json`, JSON.stringify(rows())]);
  const ratings = readRatings(folder(Object.fromEntries(files)), 'p');
  expect((await replayRatings(bench, ratings, { runs: 40 })).alarms).toBeLessThanOrEqual(5);
  expect((await replayRatings(bench, ratings, { runs: 10, moved: 'edited' })).alarms).toBe(100);
});
