import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { messageOf } from '../core/errors.ts';
import { startDeadline } from '../core/halt.ts';
import { optionVariable, PLUGIN_DATA, PLUGIN_ROOT, PROJECT_DIR, variablesGiven } from '../core/host/variables.ts';
import { lookUp } from '../core/objects.ts';
import type { Hook } from '../loader/model.ts';
import { runProgram, StartError } from '../process/run-program.ts';
import { findPrograms } from '../source/find-program.ts';
import { pathBelow } from '../source/paths.ts';
import type { HookInput } from './hook-input.ts';
import type { Session } from './session.ts';

/** The host's time-outs in seconds, from its docs. */
const USUAL_TIMEOUT = 600;
const EVENT_TIMEOUTS: Readonly<Record<string, number>> = { UserPromptSubmit: 30, MessageDisplay: 10 };
/** Observed: a plugin's own `timeout` cannot raise it. */
const SESSION_END_TIMEOUT = 1.5;

export interface RunOptions {
  /** Aborting it ends every hook with all that it started, and rejects. */
  readonly signal: AbortSignal;
  /** How long to wait for a hook, where the host would wait longer. */
  readonly mostSeconds?: number;
  /** How long to wait where the host would give up sooner, to tell a slow hook from one that never ends. */
  readonly leastSeconds?: number;
}

/** How a program ended, and what it printed. */
export interface Exit {
  readonly notStarted?: StartError;
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** What a command hook did, before the host makes anything of it. */
export interface HookRun extends Exit {
  /** `timeout` is the host's limit. `cut-off` is ours, on time or output, and leaves open what the host would do. */
  readonly ending: 'exit' | 'not-started' | 'timeout' | 'cut-off';
  /** Why it did not come to an exit code. */
  readonly cause?: string;
  /** The seconds for which we waited in vain. */
  readonly waited?: number;
  readonly milliseconds: number;
}

/** The seconds after which the host ends a hook. */
export function timeoutOf({ event, handler }: Hook): number {
  const own = handler.get('timeout').value;
  const seconds = typeof own === 'number' && own > 0 ? own : (lookUp(EVENT_TIMEOUTS, event) ?? USUAL_TIMEOUT);
  return event === 'SessionEnd' ? Math.min(seconds, SESSION_END_TIMEOUT) : seconds;
}

export async function runHook(hook: Hook, session: Session, input: HookInput, options: RunOptions): Promise<HookRun> {
  options.signal.throwIfAborted();
  const timeout = timeoutOf(hook);
  // A timer fires at once when it is set for weeks.
  const seconds = Math.min(Math.max(timeout, options.leastSeconds ?? 0), options.mostSeconds ?? 86_400);
  const deadline = startDeadline(seconds, options.signal);
  const started = performance.now();
  const unfinished = (ending: HookRun['ending'], cause: string): HookRun => {
    return { ending, cause, exitCode: null, stdout: '', stderr: '', milliseconds: performance.now() - started };
  };
  try {
    const { program, args, env } = launchOf(hook, session);
    const cwd = typeof input.cwd === 'string' && existsSync(input.cwd) ? input.cwd : session.project;
    const text = `${JSON.stringify(input)}\n`;
    const { failure, ...run } = await runProgram(program, args, { cwd, env, input: text, signal: deadline.signal });
    const cause = run.exitCode === null ? `it ${failure}` : undefined;
    return { ...run, ending: 'exit', cause, milliseconds: performance.now() - started };
  } catch (error) {
    options.signal.throwIfAborted();
    if (error instanceof StartError) return { ...unfinished('not-started', error.message), notStarted: error };
    if (!deadline.passed()) return unfinished('cut-off', messageOf(error));
    const ending = seconds >= timeout ? 'timeout' : 'cut-off';
    return { ...unfinished(ending, `it was still running after ${seconds} s`), waited: seconds };
  } finally {
    deadline.clear();
  }
}

function launchOf(hook: Hook, session: Session): { program: string; args: string[]; env: Environment } {
  const { handler, document, event } = hook;
  const { plugin, root } = session.installed;
  const inPlugin = plugin.kind === 'plugin';
  const command = handler.get('command').string ?? '';
  const shell = !Array.isArray(handler.get('args').value);
  const { replaced, exported } = variablesGiven({ launcher: 'hook', inPlugin, shell, event, document: document?.kind });
  const envFile = join(session.home, '.claude', 'session-env', session.id, 'hook.sh');
  const values: Environment = {
    [PLUGIN_ROOT]: inPlugin || !document ? root : join(root, pathBelow(plugin.folder, document.folder)),
    [PLUGIN_DATA]: session.data,
    [PROJECT_DIR]: session.project,
    CLAUDE_ENV_FILE: envFile,
  };
  const options = Object.entries(session.userConfig);
  const env: Environment = {
    ...session.env,
    CLAUDECODE: '1',
    CLAUDE_CODE_ENTRYPOINT: 'cli',
    CLAUDE_CODE_SESSION_ID: session.id,
    ...Object.fromEntries(exported.map((name) => [name, values[name]])),
    ...Object.fromEntries(options.map(([key, value]) => [optionVariable(key), String(value)])),
  };
  if (env.CLAUDE_ENV_FILE) mkdirSync(dirname(envFile), { recursive: true });
  if (shell) {
    if (inPlugin && command.includes('${user_config.')) {
      throw new StartError('Claude Code refuses ${user_config.*} in a command that a shell reads');
    }
    return { ...shellFor(handler.get('shell').string, command, session), env };
  }
  const fill = (text: string) =>
    text.replace(/\$\{(user_config\.)?([^{}]+)\}/g, (written, isOption: string | undefined, name: string) => {
      if (!isOption) return replaced.includes(name) ? String(values[name]) : written;
      const value = lookUp(session.userConfig, name);
      if (value === undefined) throw new StartError(`the option "${name}" is not set`, { kind: 'option', name });
      return String(value);
    });
  const args = handler.get('args').items();
  return { program: fill(command), args: args.map(({ value }) => fill(String(value))), env };
}

/** `"shell": "bash"` also means /bin/sh. On Windows the host uses the bash that comes with git. */
function shellFor(name: string | undefined, command: string, { env, installed }: Session) {
  if (name === 'powershell') {
    const program = sep === '/' ? 'pwsh' : 'powershell';
    return { program, args: ['-NoProfile', '-NonInteractive', '-Command', command] };
  }
  if (sep === '/') return { program: '/bin/sh', args: ['-c', command] };
  const [git = ''] = findPrograms('git', env, installed.root);
  return { program: env.CLAUDE_CODE_GIT_BASH_PATH ?? join(git, '..', '..', 'bin', 'bash.exe'), args: ['-c', command] };
}
