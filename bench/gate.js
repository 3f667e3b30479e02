// How often Tier 2 alarms, with and without drift. Seeded: the same arguments give the same figures everywhere.
//   node bench/gate.js [--runs N] [--root DIR] [--passes DIR] [--noise 0.1,0.2,0.3] [--confirm N]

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
    confirm: { type: 'string', default: '5' },
  },
});

await bundleSource(join(project, 'bench', 'gate-simulation.ts'), join(project, 'build', 'bench'));
const outfile = join(project, 'build', 'bench', 'gate-simulation.js');
const { openBench, readPass, replay, SCENARIOS, simulate } = await import(pathToFileURL(outfile).href);

const bench = openBench(resolve(values.root));
const runs = Number(values.runs);
const show = (name, { alarms, pairedAlarms, noVerdict, calls }) =>
  console.log(
    `${name.padEnd(48)} exit 1: ${alarms.toFixed(2).padStart(6)}% (paired tests ${pairedAlarms.toFixed(2)}%)   exit 2: ${noVerdict.toFixed(2)}%   calls: ${calls.toFixed(1)}`,
  );

console.log(`${bench.groups.length} rubrics, ${bench.items.length} samples, ${runs} runs a line`);
for (const noise of values.noise.split(',').filter(Boolean).map(Number))
  for (const scenario of Object.keys(SCENARIOS))
    show(
      `noise ${noise}, ${scenario}`,
      await simulate(bench, { scenario, noise, runs, confirm: Number(values.confirm) }),
    );

if (values.passes) {
  const files = readdirSync(values.passes).filter((name) => name.endsWith('.json'));
  const passes = files.sort().map((name) => readPass(JSON.parse(readFileSync(join(values.passes, name), 'utf8'))));
  show('real passes, labelled by their mean', await replay(bench, passes, { runs }));
  show('real passes, labelled by one pass', await replay(bench, passes, { runs, singleLabel: true }));
}
