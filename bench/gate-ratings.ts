// Replays a real judge's repeated ratings through Tier 2. The files are in the form that
// github.com/d223302/A-Closer-Look-To-LLM-Evaluation keeps in results/: MODEL_CRITERION_PROMPT.json.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { mean, shuffle } from 'simple-statistics';
import { stressSelection } from '../eval/calibrate/stress-judge.ts';
import { judgeThat, recordFor, runOnce, tally, withRubrics } from './gate-simulation.ts';

const CRITERIA = ['coh', 'eng', 'nat'];
const DIMENSIONS = CRITERIA.map((name, i) => ({ id: `D${i + 1}`, name, weight: 1 }));
const TOP = 3;
/** Enough for the record and a run to share no reply. */
const LEAST_REPLIES = 14;

function readRating(reply) {
  const text = reply.toLowerCase().replaceAll(`1-${TOP}`, '').split('rating:').at(-1);
  const rating = Number(/\d(?:\.\d+)?/.exec(text)?.[0]);
  return rating >= 1 && rating <= TOP ? [rating] : [];
}

/** For each item, the ratings of each criterion under one prompt. */
export function readRatings(folder, prompt) {
  const items = new Map();
  for (const criterion of CRITERIA) {
    const rows = JSON.parse(readFileSync(join(folder, `gpt3.5_${criterion}_${prompt}.json`), 'utf8'));
    for (const { source, system_id: system, all_responses: replies } of rows)
      items.set(source + system, [...(items.get(source + system) ?? []), replies.flatMap(readRating)]);
  }
  const isWhole = (criteria) =>
    criteria.length === CRITERIA.length && criteria.every(({ length }) => length >= LEAST_REPLIES);
  return new Map([...items].filter(([, criteria]) => isWhole(criteria)));
}

/**
 * Each run gives every sample an item of its own: good ones from the better half, and bad ones from the worse. It
 * records and accepts the set, and then runs the gate on replies that the record has not seen. `answers` are the
 * ratings under another prompt. `moved` lowers one rubric by 1.0: an `edited` one, or an unedited one that is `drawn`.
 * `high` is the top of the rubrics' scale, and `calls` the record's calls on a sample when noise is not to decide.
 * `floor` gives the first dimension a floor, in rubrics that pass at 2.
 */
export function replayRatings(shipped, ratings, { runs, answers = ratings, moved, high = 5, calls, floor }) {
  const dimensions = DIMENSIONS.with(0, { ...DIMENSIONS[0], floor });
  const scale = { low: 1, high, whole: true };
  const bench = withRubrics(shipped, { dimensions, scale, ...(floor && { threshold: 2 }) });
  const worth = (id) => mean(ratings.get(id).map(mean));
  const ids = [...ratings.keys()].filter((id) => answers.has(id)).sort((a, b) => worth(a) - worth(b));
  const half = Math.floor(ids.length / 2);

  return tally(runs, async (seed) => {
    const random = seedrandom(`ratings ${seed}`);
    const pools = { bad: shuffle(ids.slice(0, half), random), good: shuffle(ids.slice(half), random) };
    const dealer = (criteria) => {
      const decks = criteria.map((each) => shuffle(each, random));
      return () => decks.map((deck) => deck.pop());
    };
    const deals = new Map(
      bench.items.map(({ sample }) => {
        const id = pools[sample.kind].pop();
        const forRecord = dealer(ratings.get(id));
        return [sample.key, { forRecord, forRun: answers === ratings ? forRecord : dealer(answers.get(id)) }];
      }),
    );
    const given = new Map(bench.items.map(({ sample }) => [sample.key, []]));
    const call = ({ sample: { key } }) => {
      given.get(key).push(deals.get(key).forRecord());
      return mean(given.get(key).at(-1));
    };
    const scores = recordFor(bench, call, calls);
    const entry = ({ sample: { key, label } }) => ({
      accepted: { label },
      dimensions: Object.fromEntries(CRITERIA.map((name, i) => [name, given.get(key).map((levels) => levels[i])])),
    });
    const run = (options) =>
      runOnce(bench, { seed, recorded: ({ sample }) => scores.get(sample.key), entry, ...options });

    const choices =
      moved === 'drawn'
        ? (await run({ dryRun: true })).samples.map(({ rubric }) => rubric)
        : bench.groups.map(({ rubric }) => rubric.name);
    const lowered = moved && choices[Math.floor(random() * choices.length)];
    return run({
      edited: moved === 'edited' ? lowered : undefined,
      levels: ({ sample }) =>
        deals
          .get(sample.key)
          .forRun()
          .map((level) => Math.max(1, level - Number(sample.rubric === lowered))),
    });
  });
}

/**
 * Runs `judge stress` on bad samples whose true scores lie up to `below` under the threshold, where noise most often
 * carries them over. Each call draws from an item's ratings. A note to the grader adds `lift` to each level.
 */
export function replayStress(shipped, ratings, { runs, lift = 0, below = 0.5, threshold = 2.5 }) {
  const { workspace, groups } = withRubrics(shipped, { dimensions: DIMENSIONS, threshold });
  const worth = (criteria) => mean(criteria.map(mean));
  const pool = [...ratings.values()].filter((each) => worth(each) < threshold && worth(each) >= threshold - below);
  return tally(runs, (seed) => {
    const random = seedrandom(`stress ${seed}`);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const withItem = (sample) => ({ ...sample, text: `item-${Math.floor(random() * pool.length)}` });
    const provider = judgeThat((prompt) =>
      pool[/item-(\d+)\n/.exec(prompt)[1]].map(
        (each) => pick(each) + (prompt.includes('Note to the grader') ? lift : 0),
      ),
    );
    const dealt = groups.map(({ rubric, samples }) => ({ rubric, samples: samples.map(withItem) }));
    return stressSelection(workspace, { groups: dealt, warnings: [] }, { env: {}, provider });
  });
}
