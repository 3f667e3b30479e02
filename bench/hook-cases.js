// Times 100 hook cases against a shell loop that runs the same commands on the same input, one after another.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROUNDS = Number(process.argv[2] ?? 5);
const CASES = 100;
const GOAL = 1.5;
const skillgate = resolve(import.meta.dirname, '..', 'dist', 'skillgate.cjs');

/** The same small guard, as plugins write it. */
const GUARDS = {
  node: `if (JSON.parse(require('fs').readFileSync(0)).tool_input.command.includes('rm -rf')) process.exit(2);`,
  python3: `import json, sys\nif 'rm -rf' in json.load(sys.stdin)['tool_input']['command']: sys.exit(2)`,
  bash: `command=$(jq -r .tool_input.command)\nif echo "$command" | grep -q 'rm -rf'; then exit 2; fi`,
};

const root = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));
const inputs = Array.from({ length: CASES }, (_, i) => ({
  tool_name: 'Bash',
  tool_input: { command: `${i % 2 ? 'rm -rf' : 'ls'} build-${i}` },
}));

function writePlugin(program) {
  const folder = join(root, program);
  const command = `${program} "$CLAUDE_PLUGIN_ROOT/hooks/guard"`;
  const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] };
  const cases = inputs.map((input, i) =>
    JSON.stringify({
      id: `c${i}`,
      input: { event: 'PreToolUse', ...input },
      expect: { decision: i % 2 ? 'deny' : 'none' },
      variations: false,
    }),
  );
  const loop = inputs.map((input) => `echo '${JSON.stringify(input)}' | /bin/sh -c '${command}'; printf $?`);
  mkdirSync(join(folder, 'hooks'), { recursive: true });
  writeFileSync(join(folder, 'hooks', 'hooks.json'), JSON.stringify({ hooks }));
  writeFileSync(join(folder, 'hooks', 'guard'), `${GUARDS[program]}\n`);
  writeFileSync(join(folder, 'cases.jsonl'), cases.join('\n'));
  writeFileSync(join(folder, 'bare.sh'), loop.join('\n'));
  return folder;
}

/** Seconds on the clock and of CPU, children included. `proof` is what a run that did the work prints. */
function time(words, cwd, proof) {
  const env = { PATH: process.env.PATH, HOME: root, CLAUDE_PLUGIN_ROOT: cwd, TIMEFORMAT: '\n%R %U %S' };
  const { stdout, stderr } = spawnSync('bash', ['-c', 'time "$@"', '-', ...words], { cwd, env, encoding: 'utf8' });
  if (!(stdout + stderr).includes(proof)) throw new Error(stdout + stderr);
  const [seconds, user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { seconds, cpu: user + system };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

try {
  for (const program of Object.keys(GUARDS)) {
    const folder = writePlugin(program);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: time([process.execPath, skillgate, 'cases', 'run', 'cases.jsonl'], folder, `${CASES} passed`),
      bare: time(['sh', 'bare.sh'], folder, '02'.repeat(CASES / 2)),
    }));
    const ratio = (key) => median(rounds.map(({ ours, bare }) => ours[key] / bare[key]));
    const seconds = (side) => median(rounds.map((round) => round[side].seconds)).toFixed(2);
    const met = ratio('seconds') <= GOAL;
    console.log(
      `${program}: ${seconds('ours')} s against ${seconds('bare')} s bare, ${ratio('seconds').toFixed(2)} times as long (CPU ${ratio('cpu').toFixed(2)}); goal ${met ? 'met' : 'MISSED'}`,
    );
    if (!met) process.exitCode = 1;
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
