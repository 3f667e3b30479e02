import { readArguments } from './arguments.mjs';
import { check } from './check.mjs';
import { diagnose } from './doctor.mjs';
import { lintEditedFile } from './edit-hook.mjs';
import { findCli, INSTALL_ADVICE } from './find-cli.mjs';
import { present } from './present.mjs';
import { runProgram } from './run-program.mjs';

/**
 * @typedef {object} Context
 * @property {string} cwd
 * @property {Readonly<Record<string, string | undefined>>} env
 * @property {string} node The running Node's path.
 * @property {string} nodeVersion
 * @property {string} pluginRoot
 * @property {AbortSignal} deadline Interrupts whatever is still running.
 */

/**
 * What the launcher prints for one task.
 * @param {string} task
 * @param {string} input
 * @param {Context} context
 * @param {readonly string[]} words Those after the task, on the command line.
 */
export async function answer(task, input, context, words = []) {
  try {
    if (task === 'hook') return await lintEditedFile(input, context);
    if (task === 'doctor') return present(await diagnose(readArguments(input), context));
    if (task === 'check') return present(await check(requireCli(context), words, context));
    if (task !== 'eval') throw new Error('usage: skillgate-plugin eval|doctor|hook|check');
    const args = readArguments(input);
    if (args.includes('--watch')) throw new Error('--watch never ends, so run it in a terminal of its own');
    if (args.includes('--lsp')) throw new Error('--lsp never ends, so let your editor start it');
    return present(await runProgram([...requireCli(context), ...args], context));
  } catch (error) {
    return present({ output: `skillgate did not run: ${error instanceof Error ? error.message : error}`, code: 2 });
  }
}

/** @param {Context} context */
function requireCli(context) {
  const cli = findCli(context);
  if (!cli) throw new Error(INSTALL_ADVICE);
  return cli;
}
