// Times whole processes, in turn, against the host's validator and claudelint. See docs/speed.md for the method.
// Usage: npm run bench -- [--real DIR] [--runs N] [--only TEXT]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from 'simple-statistics';
import { generatePlugin } from './generate-plugin.js';

const options = {
  real: { type: 'string' },
  runs: { type: 'string', default: '9' },
  only: { type: 'string', default: '' },
};
const { values } = parseArgs({ options });
const project = resolve(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));

const hostFolder = join(project, 'test/host/node_modules/@anthropic-ai');
const host = join(
  hostFolder,
  readdirSync(hostFolder).find((name) => name.startsWith('claude-code-')),
  'claude',
);
const TOOLS = {
  skillgate: () => [process.execPath, join(project, 'dist/skillgate.cjs')],
  host: () => [host, 'plugin', 'validate', '.'],
  claudelint: () => [
    process.execPath,
    join(project, 'bench/rivals/node_modules/.bin/claudelint'),
    'check-all',
    '--no-cache',
  ],
};

/** GNU time reports peak memory. Without it, that column is blank. */
const hasGnuTime = spawnSync('/usr/bin/time', ['-f', '%M', 'true']).status === 0;

function run(tool, cwd) {
  // A new home each time, so that nothing is cached from an earlier run. Port 9 is closed.
  const HOME = mkdtempSync(join(scratch, 'home-'));
  const env = {
    PATH: process.env.PATH,
    HOME,
    ANTHROPIC_API_KEY: 'made-up-key',
    ANTHROPIC_BASE_URL: 'http://127.0.0.1:9',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    NO_UPDATE_NOTIFIER: '1',
    CI: '1',
  };
  const memoryFile = join(HOME, 'peak');
  const [command, ...args] = [...(hasGnuTime ? ['/usr/bin/time', '-o', memoryFile, '-f', '%M'] : []), ...TOOLS[tool]()];
  const started = performance.now();
  const { stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - started) / 1000;
  if (tool === 'skillgate' && (!stderr.includes('\nChecked ') || stderr.includes('SKIPPED')))
    throw new Error(`skillgate did not check all of ${cwd}:\n${stderr.slice(-500)}`);
  return {
    seconds,
    megabytes: hasGnuTime ? Number(readFileSync(memoryFile, 'utf8').trim().split('\n').at(-1)) / 1024 : NaN,
  };
}

/** Each tool's folders are run one after another, and count as one measurement. */
function measure(name, foldersByTool, runs = Number(values.runs)) {
  const samples = Object.fromEntries(Object.keys(foldersByTool).map((tool) => [tool, []]));
  for (let round = 0; round < runs; round++) {
    for (const [tool, folders] of Object.entries(foldersByTool)) {
      const results = folders.map((folder) => run(tool, folder));
      const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
      samples[tool].push({ seconds, megabytes: Math.max(...results.map(({ megabytes }) => megabytes)) });
    }
  }
  const cell = (tool) => {
    if (!samples[tool]) return '';
    const [seconds, megabytes] = ['seconds', 'megabytes'].map((key) => median(samples[tool].map((each) => each[key])));
    return `${seconds.toFixed(3)} s${hasGnuTime ? `, ${Math.round(megabytes)} MB` : ''}`;
  };
  const ratio = (tool) =>
    samples[tool]
      ? median(samples.skillgate.map(({ seconds }, i) => seconds / samples[tool][i].seconds)).toFixed(3)
      : '';
  console.log(
    `| ${[name, cell('skillgate'), cell('host'), ratio('host'), cell('claudelint'), ratio('claudelint')].join(' | ')} |`,
  );
  return median(samples.skillgate.map(({ seconds }) => seconds));
}

const generated = (skills) => {
  const folder = join(scratch, `skills-${skills}`);
  if (!existsSync(folder)) generatePlugin(mkdirSync(folder, { recursive: true }), skills);
  return [folder];
};
const everyTool = (folders) => ({ skillgate: folders, host: folders, claudelint: folders });
const wanted = (name) => name.includes(values.only);

try {
  console.log('| Work | skillgate | Host validator | Ratio | claudelint | Ratio |\n|---|--:|--:|--:|--:|--:|');
  if (wanted('one skill')) measure('One skill', everyTool(generated(1)));
  if (values.real && wanted('ai-skills')) measure('ai-skills', everyTool([resolve(values.real, 'ai-skills/plugin')]));
  if (values.real && wanted('wshobson')) {
    const root = resolve(values.real, 'agents');
    const plugins = readdirSync(join(root, 'plugins')).map((name) => join(root, 'plugins', name));
    // Given the marketplace, the host's validator opens none of its plugins' components.
    measure('wshobson/agents', { skillgate: [root], host: plugins }, 3);
  }
  if (wanted('generated')) {
    const small = measure('2,000 generated skills', everyTool(generated(2000)));
    const large = measure('20,000 generated skills', { skillgate: generated(20_000), host: generated(20_000) }, 3);
    console.log(`\n20,000 skills take ${(large / small).toFixed(1)} times as long as 2,000.`);
  }
  if (!values.real)
    console.log('For the real plugins, pass --real DIR, a folder that holds clones named ai-skills and agents.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
