// Times the built command on generated echo cases, trace included, and takes its peak memory.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const RUNS = 5;
const GOALS = { seconds: 2, megabytes: 200, ratio: 12, largeMegabytes: 400 };
const command = resolve(import.meta.dirname, '..', 'dist', 'skillgate.cjs');

const root = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));
const probe = join(root, 'peak.cjs');
writeFileSync(probe, `process.on('exit', () => require('fs').writeSync(1, JSON.stringify(process.resourceUsage())));`);

/** Each case has a regex of its own, so nothing compiled can be shared. */
function write(count) {
  const lines = Array.from({ length: count }, (_, i) =>
    JSON.stringify({
      id: `order-${i}`,
      tags: ['bench'],
      input: { prompt: `Order ${i} has shipped and will arrive in ${(i % 9) + 1} days.` },
      expect: { contains: ['shipped'], notContains: ['cancelled'], regex: `^Order ${i} (\\w+ )+days\\.$` },
    }),
  );
  writeFileSync(join(root, `${count}.jsonl`), `${lines.join('\n')}\n`);
}

function run(count) {
  const limits = ['--max-cases', count, '--max-total-tokens', count * 100, '--trace-path', `${count}.trace`];
  const args = [
    '--require',
    probe,
    command,
    'cases',
    'run',
    `${count}.jsonl`,
    '--target',
    'echo',
    ...limits.map(String),
  ];
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, env: {}, encoding: 'utf8' });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0 || !stderr.includes(`${count.toLocaleString('en')} passed`)) throw new Error(stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stdout);
  return { seconds, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

const median = (runs, key = 'seconds') => runs.map((each) => each[key]).sort((a, b) => a - b)[RUNS >> 1];
const peak = (runs) => Math.max(...runs.map(({ megabytes }) => megabytes));
const describe = (runs) =>
  `${median(runs).toFixed(2)} s (${median(runs, 'cpu').toFixed(2)} s of CPU), ${peak(runs).toFixed(0)} MB`;

try {
  for (const count of [10_000, 100_000]) write(count);
  const pairs = Array.from({ length: RUNS }, () => [run(10_000), run(100_000)]);
  const [small, large] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const ratio = median(large) / median(small);
  const met =
    median(small) <= GOALS.seconds &&
    peak(small) <= GOALS.megabytes &&
    ratio <= GOALS.ratio &&
    peak(large) <= GOALS.largeMegabytes;
  console.log(
    `10,000 in ${describe(small)}; 100,000 in ${describe(large)}, ${ratio.toFixed(1)} times as long; goals ${met ? 'met' : 'MISSED'}`,
  );
  if (!met) process.exitCode = 1;
} finally {
  rmSync(root, { recursive: true, force: true });
}
