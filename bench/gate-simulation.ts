// Runs Tier 2 itself (plan, budget, replies, confirmation, paired tests) against judges that are simulated or replayed.
import seedrandom from 'seedrandom';
import { mean, probit } from 'simple-statistics';
import { toleranceOf } from '../eval/calibrate/band.ts';
import { setupOf, taskOf } from '../eval/calibrate/baseline.ts';
import { checkSelection } from '../eval/calibrate/check-drift.ts';
import { callsToRecord, measureNoise } from '../eval/calibrate/noise.ts';
import { selectRubrics } from '../eval/calibrate/selection.ts';
import { groupBy } from '../eval/core/lists.ts';
import { requestFor } from '../eval/judge/prompt.ts';
import { openWorkspace } from '../eval/loader/workspace.ts';
import { DEFAULT_MODEL } from '../eval/providers/models.ts';

/** What a real call was seen to use, so that the default hard cap allows fewer than 60. */
const USAGE = { inputTokens: 2200, outputTokens: 300 };

/** How far each kind of drift moves a sample's true score. `moved` is one rubric, chosen afresh in each run. */
export const SCENARIOS = {
  'no drift': () => 0,
  'all 0.25 lower': () => -0.25,
  'all 0.5 lower': () => -0.5,
  'one rubric 1.0 lower': (sample, moved) => (sample.rubric === moved ? -1 : 0),
  'good and bad 0.25 closer each': (sample) => (sample.kind === 'good' ? -0.25 : 0.25),
};

/** Loads a set, under the default config whatever its own says. */
export function openBench(root) {
  const workspace = { ...openWorkspace(root), config: {} };
  return benchOf(workspace, selectRubrics(workspace).groups);
}

/** The same set, with these fields in every rubric. */
export const withRubrics = ({ workspace, groups }, fields) =>
  benchOf(
    workspace,
    groups.map(({ rubric, samples }) => ({ rubric: { ...rubric, ...fields }, samples })),
  );

function benchOf(workspace, groups) {
  const items = groups.flatMap(({ rubric, samples }) =>
    samples.map((sample) => {
      const task = taskOf(rubric, sample, DEFAULT_MODEL);
      return { sample, rubric, prompt: requestFor(task).prompt, setup: setupOf(task, { name: 'simulated' }) };
    }),
  );
  return { workspace, groups, items, byPrompt: new Map(items.map((item) => [item.prompt, item])) };
}

/** Each sample's recorded scores by key, with as many calls as `judge record` makes. `score(item)` is one call. */
export function recordFor({ workspace, groups, items }, score, calls) {
  const scores = new Map(items.map(({ sample }) => [sample.key, []]));
  for (let added = true; added;) {
    const { byRubric } = measureNoise(groups, ({ key }) => scores.get(key));
    added = false;
    for (const item of items) {
      const own = scores.get(item.sample.key);
      const wanted = calls ?? callsToRecord(byRubric.get(item.rubric.name), toleranceOf(workspace.config));
      for (; own.length < wanted; added = true) own.push(score(item));
    }
  }
  return scores;
}

/** A provider that replies with the levels that `levelsFor(prompt)` gives. */
export const judgeThat = (levelsFor) => ({
  name: 'simulated',
  complete: async ({ prompt }) => ({
    text: JSON.stringify(Object.fromEntries(levelsFor(prompt).map((score, i) => [`D${i + 1}`, { reason: '', score }]))),
    usage: USAGE,
  }),
});

/**
 * One run. `recorded(item)` gives an item's recorded scores, `entry(item)` any more of its entry, and `levels(item)`
 * the judge's next reply on it.
 */
export function runOnce({ workspace, groups, items, byPrompt }, { recorded, entry: more, levels, edited, ...options }) {
  const entries = items.map((item) => {
    const hashes = { ...item.setup.hashes, ...(item.rubric.name === edited && { rubric: 'before the edit' }) };
    const entry = {
      ...item.setup,
      hashes,
      scores: recorded(item),
      dimensions: {},
      answeredBy: DEFAULT_MODEL,
      settings: {},
      ...more?.(item),
    };
    return [item.sample.key, entry];
  });
  const record = { samples: Object.fromEntries(entries) };
  return checkSelection(workspace, { groups, warnings: [] }, record, {
    env: {},
    provider: judgeThat((prompt) => levels(byPrompt.get(prompt))),
    ...options,
  });
}

export async function tally(runs, run) {
  const totals = { alarms: 0, pairedAlarms: 0, noVerdict: 0, calls: 0 };
  for (let seed = 0; seed < runs; seed++) {
    const { verdict, calls, shiftTests = [] } = await run(seed);
    totals.alarms += verdict === 'fail' ? 100 : 0;
    totals.pairedAlarms += shiftTests.some(({ status }) => status === 'fail') ? 100 : 0;
    totals.noVerdict += verdict === 'incomplete' ? 100 : 0;
    totals.calls += calls;
  }
  return Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / runs]));
}

/**
 * Percentages of runs that exit 1 and 2, and the mean calls. The judge's true score is the label. Each call adds normal
 * noise and is then rounded to whole levels, as a real reply is. Each run has its own seed and its own record.
 */
export function simulate(bench, { scenario, noise, runs, confirm, calls }) {
  return tally(runs, (seed) => {
    const random = seedrandom(`${scenario} ${noise} ${seed}`);
    const moved = bench.groups[Math.floor(random() * bench.groups.length)].rubric.name;
    const counted = ({ rubric }) => rubric.dimensions.filter(({ weight }) => weight > 0).length;
    const total = (item, drift) => {
      const score = item.sample.label + drift + noise * probit(random());
      return Math.round(Math.min(5, Math.max(1, score)) * counted(item));
    };
    const scores = recordFor(bench, (item) => total(item, 0) / counted(item), calls);
    return runOnce(bench, {
      seed,
      confirm,
      edited: scenario.startsWith('one rubric') ? moved : undefined,
      recorded: (item) => scores.get(item.sample.key),
      levels(item) {
        const sum = total(item, SCENARIOS[scenario](item.sample, moved));
        let next = 0;
        return item.rubric.dimensions.map(({ weight }) =>
          weight > 0 ? Math.floor((sum + next++) / counted(item)) : 1,
        );
      },
    });
  });
}

/**
 * Replays passes of a real judge against each other: one is the record, and another answers every call. Each pass is a
 * map from `rubric/kind/scenario` to a score. The centre of the band is the mean of all passes, as
 * `judge accept` would set it, or with `singleLabel` the score of the record's pass alone.
 */
export function replay(bench, passes, { runs, singleLabel = false }) {
  const scoreIn = (pass, { sample }) => pass.get(sample.key.replace(/\.score-.*/, ''));
  const pairs = passes.flatMap((record) =>
    passes
      .filter((answers) => answers !== record)
      .map((answers) => {
        const items = bench.items
          .filter((item) => scoreIn(record, item) && scoreIn(answers, item))
          .map((item) => {
            const scores = (singleLabel ? [record] : passes).flatMap((pass) => scoreIn(pass, item) ?? []);
            return { ...item, sample: { ...item.sample, label: Math.round(mean(scores) * 10) / 10 } };
          });
        const groups = [...groupBy(items, ({ rubric }) => rubric)].map(([rubric, own]) => ({
          rubric,
          samples: own.map(({ sample }) => sample),
        }));
        return { record, answers, pairBench: { ...bench, groups, items } };
      }),
  );
  return tally(runs, (seed) => {
    const { record, answers, pairBench } = pairs[seed % pairs.length];
    return runOnce(pairBench, {
      seed,
      recorded: (item) => [scoreIn(record, item)],
      levels: (item) => item.rubric.dimensions.map(() => scoreIn(answers, item)),
    });
  });
}

/** Reads a pass in the form that the ai-skills project keeps. Two samples of one name cannot be told apart, and go. */
export function readPass({ renames, noops }) {
  const scores = [...renames, ...noops].map(({ rubric, kind, new_filename: name, new_score: score }) => [
    `${rubric}/${kind}/${name.replace(/\.score-.*/, '')}`,
    score,
  ]);
  return new Map(scores.filter(([id]) => scores.filter(([other]) => other === id).length === 1));
}
