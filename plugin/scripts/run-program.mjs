import { spawn } from 'node:child_process';

/** How long an interrupted program has to print what it has. */
const GRACE_MS = 10_000;

/**
 * @typedef {object} Outcome
 * @property {string} output Both streams, as they arrived.
 * @property {number} code
 * @property {boolean} [interrupted]
 */

/**
 * Runs a program with no shell. One that cannot start, or ends on a signal, gives 2: no verdict.
 * @param {readonly string[]} words
 * @param {import('./answer.mjs').Context} context
 * @returns {Promise<Outcome & { stdout: string }>}
 */
export function runProgram([program = '', ...args], { cwd, env, deadline }) {
  if (deadline.aborted) return Promise.resolve({ output: '', stdout: '', code: 2, interrupted: true });
  const child = spawn(program, args, {
    cwd,
    env: { ...env, NO_COLOR: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const run = { output: '', stdout: '', interrupted: false };
  const interrupt = () => {
    run.interrupted = true;
    child.kill('SIGINT');
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
  };
  deadline.addEventListener('abort', interrupt);
  child.stdout.setEncoding('utf8').on('data', (text) => {
    run.stdout += text;
    run.output += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => (run.output += text));
  child.on('error', (error) => (run.output += `cannot start ${program}: ${error.message}\n`));
  return new Promise((resolve) => {
    child.on('close', (code) => {
      deadline.removeEventListener('abort', interrupt);
      resolve({ ...run, code: code === null || code < 0 ? 2 : code });
    });
  });
}
