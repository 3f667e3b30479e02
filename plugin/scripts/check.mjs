// What Claude may ask for by itself. No word of its own becomes a flag or a subcommand, so it cannot spend tokens, go
// online, write a file or leave the sandbox.
import { resolve } from 'node:path';
import { runProgram } from './run-program.mjs';

const USAGE = 'usage: skillgate-check lint [PATH...] | probe [PATH...] | rule ID; it takes no option';

/**
 * @param {readonly string[]} cli
 * @param {readonly string[]} words
 * @param {import('./answer.mjs').Context} context
 */
export async function check(cli, [action, ...names], context) {
  if (names.some((name) => name.startsWith('-'))) throw new Error(USAGE);
  if (action === 'rule' && names.length === 1) return runProgram([...cli, 'rules', ...names], context);
  const paths = names.map((name) => resolve(context.cwd, name));
  if (action === 'lint') return runProgram([...cli, ...paths], context);
  if (action !== 'probe') throw new Error(USAGE);
  // The command is installed apart from this plugin, and may be older.
  const { stdout } = await runProgram([...cli, '--help'], context);
  if (!stdout.includes('--no-sandbox')) throw new Error('this skillgate command has no sandbox; install a newer one');
  return runProgram([...cli, '--probe', ...paths], context);
}
