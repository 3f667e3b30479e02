import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { homeOf, readVariable, type Environment } from '../core/environment.ts';
import { parseObject, recordIn } from '../core/objects.ts';
import { readSource } from '../source/source-file.ts';
import { runProgram, StartError, type ProgramOptions, type ProgramRun } from './run-program.ts';
import { withFolder } from './temporary-folder.ts';

// All of this was checked against Claude Code 2.1.358.

/** One session, whose events come as JSON Lines. */
export const PRINT_FLAGS = ['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'];

export const NO_CLAUDE_ADVICE = 'install Claude Code, or set SKILLGATE_CLAUDE_BIN';

/** The settings that name a command which gives or renews a credential. */
const SIGN_IN_SETTINGS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh'];

/** The part of the user's settings that signs them in. */
export interface SignIn {
  readonly settings: Readonly<Record<string, unknown>>;
  /** All of the settings' `env`, since a credential's command may need any of it. */
  readonly env: Environment;
}

/** Runs the user's own Claude Code. */
async function runClaudeCode(args: readonly string[], options: ProgramOptions): Promise<ProgramRun> {
  try {
    return await runProgram(claudeProgram(options.env), args, options);
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    throw new StartError(`${error.message}; ${NO_CLAUDE_ADVICE}`);
  }
}

/** A relative path would otherwise start at the folder of the session. */
export function claudeProgram(env: Environment): string {
  const named = readVariable(env, 'SKILLGATE_CLAUDE_BIN') ?? 'claude';
  return /[\\/]/.test(named) ? resolve(named) : named;
}

/** Settings that are absent or broken hold no sign-in, for Claude Code too. */
export function readSignIn(env: Environment): SignIn {
  const home = homeOf(env);
  const folder = readVariable(env, 'CLAUDE_CONFIG_DIR') ?? (home && join(home, '.claude'));
  const file = folder && readSource(join(folder, 'settings.json'), 'settings.json');
  const all = file && 'text' in file ? parseObject(file.text) : {};
  return {
    settings: Object.fromEntries(Object.entries(all).filter(([key]) => SIGN_IN_SETTINGS.includes(key))),
    env: Object.fromEntries(Object.entries(recordIn(all.env)).map(([key, value]) => [key, `${value}`])),
  };
}

/**
 * For a run whose `--setting-sources` leave out `user`, which would drop the sign-in. As in Claude Code, the settings'
 * `env` beats `options.env`. The rest goes by a file, since a command line is public and a helper may hold a key.
 */
export async function runSignedIn(
  args: readonly string[],
  options: ProgramOptions,
  { settings, env }: SignIn,
): Promise<ProgramRun> {
  const signedIn = { ...options, env: { ...options.env, ...env } };
  if (Object.keys(settings).length === 0) return runClaudeCode(args, signedIn);
  return withFolder('sign-in', async (folder) => {
    await writeFile(join(folder, 'settings.json'), JSON.stringify(settings));
    return runClaudeCode([...args, '--settings', join(folder, 'settings.json')], signedIn);
  });
}

/** The events that a session printed, its `result` event if it came to one, and that event's text. */
export function readSession(stdout: string) {
  const events = stdout.split('\n').map(parseObject);
  const result = events.findLast(({ type }) => type === 'result');
  return { events, result, text: typeof result?.result === 'string' ? result.result : '' };
}
