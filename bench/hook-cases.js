// Times 100 hook cases against a shell loop that runs the same commands on the same input, one after another.
// Usage: npm run build && node bench/hook-cases.js [ROUNDS] [OTHER/skillgate.cjs], to compare with another build too.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROUNDS = Number(process.argv[2] ?? 5);
const other = process.argv[3] && resolve(process.argv[3]);
const CASES = 100;
/** As a share of the time of 0.3.1, which has no sandbox. */
const GOAL = 1.4;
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
  const cases = (more) =>
    inputs
      .map((input, i) => ({
        id: `c${i}`,
        input: { event: 'PreToolUse', ...input },
        expect: { decision: i % 2 ? 'deny' : 'none' },
      }))
      .map((each) => JSON.stringify({ ...each, ...more }))
      .join('\n');
  const loop = inputs.map((input) => `echo '${JSON.stringify(input)}' | /bin/sh -c '${command}'; printf $?`);
  mkdirSync(join(folder, 'hooks'), { recursive: true });
  writeFileSync(join(folder, 'hooks', 'hooks.json'), JSON.stringify({ hooks }));
  writeFileSync(join(folder, 'hooks', 'guard'), `${GUARDS[program]}\n`);
  writeFileSync(join(folder, 'once.jsonl'), cases({ variations: false }));
  writeFileSync(join(folder, 'plain.jsonl'), cases());
  writeFileSync(join(folder, 'bare.sh'), loop.join('\n'));
  return folder;
}

/** In seconds. `proof` is what a run that did the work prints. */
function time([program, ...args], cwd, proof) {
  const env = { PATH: process.env.PATH, HOME: root, CLAUDE_PLUGIN_ROOT: cwd };
  const started = performance.now();
  const { stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  if (!(stdout + stderr).includes(proof)) throw new Error(stdout + stderr);
  return (performance.now() - started) / 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

try {
  for (const program of Object.keys(GUARDS)) {
    const folder = writePlugin(program);
    const run = (build, file) =>
      time([process.execPath, build, 'cases', 'run', file, '--no-trace'], folder, `${CASES} passed`);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: run(skillgate, 'once.jsonl'),
      bare: time(['sh', 'bare.sh'], folder, '02'.repeat(CASES / 2)),
      varied: other && run(skillgate, 'plain.jsonl'),
      other: other && run(other, 'plain.jsonl'),
    }));
    const ratio = (a, b) => median(rounds.map((round) => round[a] / round[b])).toFixed(2);
    const seconds = median(rounds.map(({ ours }) => ours)).toFixed(2);
    console.log(`${program}: ${seconds} s, ${ratio('ours', 'bare')} times the bare commands`);
    if (!other) continue;
    console.log(
      `  ${ratio('ours', 'other')} times the other build, or ${ratio('varied', 'other')} with variations; the goal is ${GOAL}`,
    );
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
