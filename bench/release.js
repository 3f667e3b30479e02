// Times --release against Tier 1 alone, in turn, and counts its git processes. See docs/release.md for the method.
// Usage: node bench/release.js [--root DIR] [--runs N]
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from 'simple-statistics';
import { generatePlugin } from './generate-plugin.js';

const [PLUGINS, SKILLS] = [91, 5];
const { values } = parseArgs({ options: { root: { type: 'string' }, runs: { type: 'string', default: '9' } } });
const scratch = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));
const env = { PATH: process.env.PATH, HOME: scratch };

/** Each plugin is released in a commit of its own, and every second one changes afterwards. */
function generateMarketplace(root) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=b', '-c', 'user.email=b@example.com', ...args], { cwd: root, env });
  const write = (folder, name, value) =>
    writeFileSync(join(root, folder, '.claude-plugin', name), JSON.stringify(value, null, 2));
  mkdirSync(join(root, '.claude-plugin'), { recursive: true });
  git('init', '-qb', 'main');
  const plugins = [];
  for (let i = 0; i < PLUGINS; i++) {
    const [name, source] = [`tasks-${i}`, `./plugins/tasks-${i}`];
    generatePlugin(join(root, source), SKILLS);
    // Git stores equal files once, and they would be read once.
    for (let skill = 0; skill < SKILLS; skill++)
      appendFileSync(join(root, source, `skills/task-${skill}/SKILL.md`), `\nPart of ${name}.\n`);
    write(source, 'plugin.json', { name, version: '1.0.0' });
    plugins.push({ name, source });
    write('', 'marketplace.json', { name: 'bench', owner: { name: 'Bench' }, plugins });
    git('add', '-A');
    git('commit', '-qm', `Add ${name}`);
  }
  for (const { source } of plugins.filter((_, i) => i % 2 === 0))
    appendFileSync(join(root, source, 'skills/task-0/SKILL.md'), '\nThen tell the user.\n');
  git('commit', '-qam', 'Change every second plugin');
  return root;
}

function run(cwd, args) {
  const command = [resolve(import.meta.dirname, '../dist/skillgate.cjs'), ...args, '--format', 'json'];
  const started = performance.now();
  const { stdout } = spawnSync(process.execPath, command, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  return { seconds: (performance.now() - started) / 1000, report: JSON.parse(stdout) };
}

/** Puts a git that logs each call ahead of the real one. */
function countGit(cwd) {
  const [bin, log] = [join(scratch, 'bin'), join(scratch, 'calls')];
  mkdirSync(bin);
  writeFileSync(join(bin, 'git'), `#!/bin/sh\necho >> '${log}'\nPATH='${env.PATH}' exec git "$@"\n`, { mode: 0o755 });
  env.PATH = `${bin}:${env.PATH}`;
  run(cwd, ['--release']);
  return readFileSync(log, 'utf8').length;
}

try {
  const root = values.root ? resolve(values.root) : generateMarketplace(join(scratch, 'marketplace'));
  const rounds = Array.from({ length: Number(values.runs) }, () => [run(root, []), run(root, ['--release'])]);
  const { release, errors } = rounds[0][1].report;
  if (!release) throw new Error(errors.join('\n'));
  const seconds = [0, 1].map((side) => `${median(rounds.map((round) => round[side].seconds)).toFixed(3)} s`);
  const ratio = median(rounds.map(([alone, both]) => both.seconds / alone.seconds)).toFixed(2);
  console.log('| Plugins | CRITICAL | Tier 1 | With --release | Ratio | Git processes |\n|--:|--:|--:|--:|--:|--:|');
  console.log(
    `| ${[release.plugins.length, release.counts.critical, ...seconds, ratio, countGit(root)].join(' | ')} |`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
