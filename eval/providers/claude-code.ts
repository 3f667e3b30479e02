import { resolve } from 'node:path';
import { readVariable, type Environment } from '../core/environment.ts';
import { runProgram, StartError, type ProgramOptions, type ProgramRun } from './run-program.ts';

/** One session, whose events come as JSON Lines. Checked against Claude Code 2.1.358. */
export const PRINT_FLAGS = ['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'];

/** Runs the user's own Claude Code. */
export async function runClaudeCode(args: readonly string[], options: ProgramOptions): Promise<ProgramRun> {
  try {
    return await runProgram(programOf(options.env), args, options);
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    throw new StartError(`${error.message}; install Claude Code, or set SKILLGATE_CLAUDE_BIN`);
  }
}

/** A relative path would otherwise start at the folder of the session. */
function programOf(env: Environment): string {
  const named = readVariable(env, 'SKILLGATE_CLAUDE_BIN') ?? 'claude';
  return /[\\/]/.test(named) ? resolve(named) : named;
}
