// Times whole processes, in turn, against an earlier build or other linters. See docs/speed.md for the method.
// Usage: npm run bench -- [--real DIR] [--before FILE] [--long] [--runs N] [--only TEXT]
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { median, sum } from 'simple-statistics';
import { generatePlugin } from './generate-plugin.js';
import { host } from './host.js';

const options = {
  real: { type: 'string' },
  before: { type: 'string' },
  long: { type: 'boolean' },
  runs: { type: 'string', default: '9' },
  only: { type: 'string', default: '' },
};
const { values } = parseArgs({ options });
const project = resolve(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'skillgate-bench-'));

const pythonTool = (name) => join(scratch, 'python/bin', name);

const TOOLS = {
  skillgate: () => [process.execPath, join(project, 'dist/skillgate.cjs')],
  before: () => [process.execPath, resolve(values.before)],
  host: () => [host, 'plugin', 'validate', '.'],
  claudelint: () => [
    process.execPath,
    join(project, 'bench/rivals/node_modules/.bin/claudelint'),
    'check-all',
    '--no-cache',
  ],
  agnix: () => [pythonTool('agnix'), '--target', 'claude-code', '.'],
  // A custom rule is the linted repository's own code.
  skillsaw: () => [pythonTool('skillsaw'), 'lint', '--no-custom-rules', '.'],
};

/** For the rows in which some tool takes many seconds. */
const FEW_RUNS = values.before && !values.long ? Number(values.runs) : Math.min(3, Number(values.runs));

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

/** GNU time reports peak memory and CPU time. Without it, those are left out. */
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
  const usageFile = join(HOME, 'usage');
  const [command, ...args] = [
    ...(hasGnuTime ? ['/usr/bin/time', '-o', usageFile, '-f', '%M %U %S'] : []),
    ...TOOLS[tool](),
  ];
  const started = performance.now();
  const { stderr, status, error } = spawnSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - started) / 1000;
  if (error || status === null || status > 2)
    throw new Error(`${tool} failed in ${cwd}: ${error ?? stderr.slice(-500)}`);
  if (/^(skillgate|before)$/.test(tool) && (!stderr.includes('\nChecked ') || stderr.includes('SKIPPED')))
    throw new Error(`skillgate did not check all of ${cwd}:\n${stderr.slice(-500)}`);
  const usage = hasGnuTime ? readFileSync(usageFile, 'utf8').trim().split('\n').at(-1) : '';
  const [kilobytes, user, system] = usage.split(' ').map(Number);
  return { seconds, cpu: user + system, megabytes: kilobytes / 1024 };
}

/** What skillgate is set against, by the title of its column. */
const RIVALS = {
  ...(values.before && { before: 'Earlier build' }),
  ...((values.long || !values.before) && { host: 'Validator' }),
  ...(values.long && { agnix: 'agnix', skillsaw: 'skillsaw', claudelint: 'claudelint' }),
};

/** Each tool's folders are run one after another, and count as one measurement. `goal` is a share of 0.3.1's time. */
function measure(name, folders, { hostFolders = folders, runs = Number(values.runs), without = [], goal = '' } = {}) {
  const tools = ['skillgate', ...Object.keys(RIVALS).filter((tool) => !without.includes(tool))];
  const samples = Object.fromEntries(tools.map((tool) => [tool, []]));
  for (let round = 0; round < runs; round++) {
    for (const tool of tools) {
      const results = (tool === 'host' ? hostFolders : folders).map((folder) => run(tool, folder));
      const [seconds, cpu] = ['seconds', 'cpu'].map((key) => sum(results.map((each) => each[key])));
      samples[tool].push({ seconds, cpu, megabytes: Math.max(...results.map(({ megabytes }) => megabytes)) });
    }
  }
  const cell = (tool) => {
    if (!samples[tool]) return '';
    const [seconds, megabytes] = ['seconds', 'megabytes'].map((key) => median(samples[tool].map((each) => each[key])));
    return `${seconds.toFixed(3)} s${hasGnuTime ? `, ${Math.round(megabytes)} MB` : ''}`;
  };
  const ratio = (tool) => {
    if (!samples[tool]) return '';
    const of = (key) => median(samples.skillgate.map((each, i) => each[key] / samples[tool][i][key])).toFixed(2);
    return `${of('seconds')}${hasGnuTime ? ` (CPU ${of('cpu')})` : ''}`;
  };
  const rivals = Object.keys(RIVALS).flatMap((tool) => [cell(tool), ratio(tool)]);
  printRow([name, cell('skillgate'), ...rivals, ...(values.before ? [goal] : [])]);
  return median(samples.skillgate.map(({ seconds }) => seconds));
}

const generated = (skills) => {
  const folder = join(scratch, `skills-${skills}`);
  if (!existsSync(folder)) generatePlugin(mkdirSync(folder, { recursive: true }), skills);
  return [folder];
};
const wanted = (name) => name.includes(values.only);

/** The clone of a repository, in DIR or one folder below it. */
function cloneOf(owner, name) {
  const homes = values.real ? ['', ...readdirSync(values.real)] : [];
  const paths = homes.flatMap((home) => [name, `${owner}+${name}`].map((each) => resolve(values.real, home, each)));
  const clone = paths.find((path) => existsSync(join(path, '.git')));
  if (!clone) console.error(`For ${owner}/${name}, pass --real DIR, a folder that holds its clone.`);
  return clone;
}

try {
  if (values.long) {
    execFileSync('python3', ['-m', 'venv', join(scratch, 'python')]);
    execFileSync(pythonTool('pip'), ['install', '-q', '-r', join(project, 'bench/rivals/requirements.txt')], {
      stdio: 'pipe',
    });
  }
  const titles = [
    'skillgate',
    ...Object.values(RIVALS).flatMap((title) => [title, 'Ratio']),
    ...(values.before ? ['Goal'] : []),
  ];
  printRow(['Work', ...titles]);
  printRow(['---', ...titles.map(() => '--:')]);
  if (wanted('one skill')) measure('One skill', generated(1), { goal: 1.15 });

  const aiSkills = wanted('ai-skills') && cloneOf('alex-voloshin-dev', 'ai-skills');
  if (aiSkills) measure('ai-skills', [join(aiSkills, 'plugin')], { goal: 1.25 });

  // Given a marketplace, the host's validator opens none of its plugins' components.
  const agents = wanted('wshobson/agents') && cloneOf('wshobson', 'agents');
  if (agents) {
    const hostFolders = readdirSync(join(agents, 'plugins')).map((name) => join(agents, 'plugins', name));
    measure('wshobson/agents', [agents], { hostFolders, runs: FEW_RUNS, without: ['claudelint'], goal: 1.3 });
  }
  const impeccable = wanted('pbakaus/impeccable') && cloneOf('pbakaus', 'impeccable');
  if (impeccable)
    measure('pbakaus/impeccable', [impeccable], {
      hostFolders: [join(impeccable, 'plugin')],
      without: ['claudelint'],
      goal: 0.85,
    });

  const small = wanted('generated') && measure('2,000 generated skills', generated(2000));
  if (small && values.long) {
    const large = measure('20,000 generated skills', generated(20_000), {
      runs: FEW_RUNS,
      without: ['claudelint', 'skillsaw'],
    });
    console.log(`\n20,000 skills take ${(large / small).toFixed(1)} times as long as 2,000.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
