import { parseArgs } from 'node:util';
import { findCli, INSTALL_ADVICE } from './find-cli.mjs';
import { runProgram } from './run-program.mjs';

/** @typedef {import('./answer.mjs').Context} Context */
/** @typedef {readonly ['ok' | 'missing' | 'problem', string]} Check */

const TEXT = /** @type {const} */ ({ type: 'string', multiple: true });
const SWITCH = /** @type {const} */ ({ type: 'boolean' });

/**
 * The set-up, Tier 1 and, when asked for, the judge's calibration. A part that only Tier 2 needs may be `missing`
 * without changing the exit code.
 * @param {string[]} args
 * @param {Context} context
 * @returns {Promise<import('./run-program.mjs').Outcome>}
 */
export async function diagnose(args, context) {
  const { calibrate, where, judge } = readFlags(args);
  const cli = findCli(context);
  const checks = await Promise.all([
    checkNode(context),
    checkCli(cli, context),
    checkPython(context),
    checkKey(context),
    ...(cli ? [checkRubrics([...cli, ...where], context)] : []),
  ]).then((groups) => groups.flat());
  const runs = cli ? [await runProgram([...cli, ...where], context)] : [];
  if (cli && calibrate) runs.push(await runProgram([...cli, 'judge', 'calibrate', ...where, ...judge], context));

  const setUp = checks.map(([state, text]) => `  ${state.padEnd(8)} ${text.replaceAll('\n', `\n${' '.repeat(11)}`)}`);
  const codes = [checks.some(([state]) => state === 'problem') ? 2 : 0, ...runs.map(({ code }) => code)];
  return {
    output: [['Set-up', ...setUp].join('\n'), ...runs.map(({ output }) => output.trimEnd())].join('\n\n'),
    code: codes.includes(1) ? 1 : Math.max(...codes),
    interrupted: runs.some(({ interrupted }) => interrupted),
  };
}

/** @param {string[]} args */
function readFlags(args) {
  const options = { root: TEXT, config: TEXT, rubric: TEXT, model: TEXT, provider: TEXT };
  const { values } = parseArgs({ args, options: { ...options, 'calibrate-judge': SWITCH, 'dry-run': SWITCH } });
  /** @param {(keyof typeof options)[]} names */
  const passOn = (...names) => names.flatMap((name) => values[name]?.map((value) => `--${name}=${value}`) ?? []);
  const judge = [...passOn('rubric', 'model', 'provider'), ...(values['dry-run'] ? ['--dry-run'] : [])];
  if (judge.length > 0 && !values['calibrate-judge']) throw new Error(`${judge[0]} needs --calibrate-judge`);
  return { calibrate: values['calibrate-judge'], where: passOn('root', 'config'), judge };
}

/** @type {(context: Context) => Check[]} */
function checkNode({ nodeVersion }) {
  const [major = 0, minor = 0] = nodeVersion.split('.').map(Number);
  const supported = major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 20);
  return [
    supported ? ['ok', `Node ${nodeVersion}`] : ['problem', `Node ${nodeVersion}: install 20.20, or 22.12 or later`],
  ];
}

/** @type {(cli: string[] | undefined, context: Context) => Promise<Check[]>} */
async function checkCli(cli, context) {
  if (!cli) return [['problem', INSTALL_ADVICE]];
  const { code, output } = await runProgram([...cli, '--version'], context);
  if (code !== 0) return [['problem', `${cli.at(-1)} does not start: ${output.trim()}`]];
  return [['ok', `skillgate ${output.trim()} (${cli.at(-1)})`]];
}

/** @type {(context: Context) => Promise<Check[]>} */
async function checkPython(context) {
  for (const program of ['python3', 'python', 'py']) {
    // Windows looks for a program in the working folder first, and that is the project under test.
    const { code, output } = await runProgram([program, '--version'], { ...context, cwd: context.pluginRoot });
    if (code === 0 && output.startsWith('Python 3')) return [['ok', output.trim()]];
  }
  return [['missing', 'Python 3: Python scripts are listed as skipped until it is on PATH']];
}

/** @type {(context: Context) => Check[]} */
function checkKey({ env }) {
  if (env.ANTHROPIC_API_KEY?.trim()) return [['ok', 'ANTHROPIC_API_KEY is set (not tried)']];
  return [['missing', 'ANTHROPIC_API_KEY: Tier 2 needs it, or --provider claude-cli to use your Claude login']];
}

/**
 * Asks for a dry run, so that the rubrics and the record are read just as a real run reads them.
 * @type {(cli: string[], context: Context) => Promise<Check[]>}
 */
async function checkRubrics(cli, context) {
  const { stdout, output } = await runProgram([...cli, '--tier', '2', '--dry-run', '--format', 'json'], context);
  if (!stdout.startsWith('{')) return [['missing', `Rubrics: ${output.trim().replace(/^error: /, '')}`]];
  /** @type {{ tier2: import('../../eval/core/drift-report.ts').DriftReport }} */
  const { tier2 } = JSON.parse(stdout);
  const rubrics = new Set(tier2.samples.map(({ rubric }) => rubric)).size;
  return [
    tier2.stopped?.cause === 'rejected'
      ? ['problem', `Rubrics: ${tier2.stopped.message}`]
      : ['ok', `Rubrics: Tier 2 would score ${tier2.samples.length} samples from ${rubrics} with ${tier2.model}`],
    tier2.record
      ? ['ok', `Record: ${tier2.record}`]
      : ['missing', 'Record: without one, drift has no named cause; run skillgate judge accept'],
  ];
}
