// How often Tier 2 alarms, with and without drift. Seeded: the same arguments give the same figures everywhere.
//   node bench/gate.js [--runs N] [--root DIR] [--passes DIR] [--noise 0.1,0.2,0.3] [--confirm N] [--calls N]
//   node bench/gate.js --ratings DIR [--prompts a,b] [--high 3] [--floor 2] [--runs N] [--calls N]
//   node bench/gate.js --ratings DIR --stress [--prompts a,b] [--runs N]

import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { bundleSource } from '../scripts/bundle.js';

const project = resolve(import.meta.dirname, '..');
const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '2000' },
    root: { type: 'string', default: project },
    passes: { type: 'string' },
    noise: { type: 'string', default: '0.1,0.2,0.3' },
    confirm: { type: 'string' },
    calls: { type: 'string' },
    ratings: { type: 'string' },
    prompts: { type: 'string', default: 'analyze_rate,rate_explain' },
    floor: { type: 'string' },
    stress: { type: 'boolean' },
    high: { type: 'string', default: '5' },
  },
});

const built = join(project, 'build', 'bench');
const parts = ['gate-simulation', 'gate-ratings'];
await bundleSource(
  parts.map((name) => join(project, 'bench', `${name}.ts`)),
  built,
);
const [{ openBench, readPass, replay, SCENARIOS, simulate }, { readRatings, replayRatings, replayStress }] =
  await Promise.all(parts.map((name) => import(pathToFileURL(join(built, `${name}.js`)).href)));

const bench = openBench(resolve(values.root));
const [runs, confirm, calls, high, floor] = ['runs', 'confirm', 'calls', 'high', 'floor'].map(
  (name) => values[name] && Number(values[name]),
);
const show = (name, { alarms, pairedAlarms, noVerdict, calls: made }) =>
  console.log(
    `${name.padEnd(56)} exit 1: ${alarms.toFixed(2).padStart(6)}% (paired tests ${pairedAlarms.toFixed(2)}%)   exit 2: ${noVerdict.toFixed(2)}%   calls: ${made.toFixed(1)}`,
  );

console.log(`${bench.groups.length} rubrics, ${bench.items.length} samples, ${runs} runs a line`);
for (const noise of values.ratings ? [] : values.noise.split(',').filter(Boolean).map(Number))
  for (const scenario of Object.keys(SCENARIOS))
    show(`noise ${noise}, ${scenario}`, await simulate(bench, { scenario, noise, runs, confirm, calls }));

if (values.passes) {
  const files = readdirSync(values.passes).filter((name) => name.endsWith('.json'));
  const passes = files.sort().map((name) => readPass(JSON.parse(readFileSync(join(values.passes, name), 'utf8'))));
  show('real passes, labelled by their mean', await replay(bench, passes, { runs }));
  show('real passes, labelled by one pass', await replay(bench, passes, { runs, singleLabel: true }));
}

if (values.ratings) {
  const prompts = values.prompts.split(',').map((name) => ({ name, ratings: readRatings(values.ratings, name) }));
  for (const [i, { name, ratings }] of prompts.entries()) {
    if (values.stress) {
      for (const lift of [0, 0.5, 1])
        show(`${name}, a disguise adds ${lift}`, await replayStress(bench, ratings, { runs, lift }));
      continue;
    }
    const next = prompts[(i + 1) % prompts.length];
    const changes = {
      'no drift': {},
      'one edited rubric 1.0 lower': { moved: 'edited' },
      'one drawn rubric 1.0 lower': { moved: 'drawn' },
      ...(next.name !== name && { [`answered by ${next.name}`]: { answers: next.ratings } }),
    };
    for (const [change, options] of Object.entries(changes))
      show(`${name}, ${change}`, await replayRatings(bench, ratings, { runs, calls, high, floor, ...options }));
  }
}
