import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import spawn from 'cross-spawn';
import type { Environment } from '../core/environment.ts';
import { briefly, codeOf } from '../core/errors.ts';
import { formatCount } from '../core/text.ts';
import { endTree, HAS_GROUPS } from './process-tree.ts';

/** More than this from one program or reply is refused. */
export const MOST_OUTPUT_BYTES = 16 * 1024 * 1024;

/** How long a program's pipes may stay open after its exit, as they do when it leaves a child running. */
export const LINGER_MS = 1000;

export interface ProgramOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly input: string;
  readonly signal: AbortSignal;
  readonly shell?: boolean;
  /** Hears each line of standard output. When it says true, the program is ended, and that is no failure. */
  readonly isEnough?: (line: string) => boolean;
}

export interface ProgramRun {
  readonly stdout: string;
  readonly stderr: string;
  /** Null when a signal ended it. */
  readonly exitCode: number | null;
  /** Completes "it …", when the exit code is not 0. */
  readonly failure?: string;
}

/** The program never started. */
export class StartError extends Error {
  override readonly name = 'StartError';

  constructor(
    message: string,
    /** There is no such program. */
    readonly isMissing = false,
  ) {
    super(message);
  }
}

/** Starts a program so that `endTree` can end it. Node throws some errors and emits others; `onFail` hears of both. */
export function startProgram(
  program: string,
  args: readonly string[],
  { cwd, env, shell }: Pick<ProgramOptions, 'cwd' | 'env' | 'shell'>,
  onFail: (error: StartError) => void,
): ChildProcess | undefined {
  const fail = (error: unknown) =>
    onFail(new StartError(`cannot run ${program}: ${briefly(error)}`, codeOf(error) === 'ENOENT'));
  try {
    const child = spawn(program, args, { cwd, env, shell, detached: HAS_GROUPS, windowsHide: true }).on('error', fail);
    // A program need not read its input.
    child.stdin?.on('error', () => {});
    return child;
  } catch (error) {
    fail(error);
    return undefined;
  }
}

/** Runs a program to its end, or until the signal aborts. Either way, what it started is ended with it. */
export async function runProgram(
  program: string,
  args: readonly string[],
  options: ProgramOptions,
): Promise<ProgramRun> {
  const { input, signal, isEnough } = options;
  signal.throwIfAborted();
  let problem: unknown;
  const child = startProgram(program, args, options, (error) => (problem = error));
  if (!child) throw problem;
  let ended = false;
  const endAll = () => {
    if (!ended) endTree(child);
    ended = true;
  };
  const release = () => {
    endAll();
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  const giveUp = (why: unknown) => {
    problem ??= why;
    release();
  };
  const stop = () => giveUp(signal.reason);
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    let size = 0;
    stream?.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MOST_OUTPUT_BYTES) giveUp(new Error(`the output is over ${formatCount(MOST_OUTPUT_BYTES)} bytes`));
    });
    return chunks;
  });
  let hadEnough = false;
  if (isEnough && child.stdout)
    createInterface(child.stdout).on('line', (line) => {
      hadEnough ||= isEnough(line);
      if (hadEnough) release();
    });
  let linger: NodeJS.Timeout | undefined;
  // `setImmediate` lets what is already in the pipes be read first, however late the timer is.
  child.on('exit', () => (linger = setTimeout(() => setImmediate(release), LINGER_MS)));
  signal.addEventListener('abort', stop);
  child.stdin?.end(input);
  await new Promise((resolve) => child.on('error', resolve).on('close', resolve));
  clearTimeout(linger);
  signal.removeEventListener('abort', stop);
  endAll();
  if (problem) throw problem;
  const { exitCode, signalCode } = child;
  const failure = signalCode ? `was ended by ${signalCode}` : exitCode ? `exited with code ${exitCode}` : undefined;
  const decode = (chunks: Buffer[]) => new TextDecoder().decode(Buffer.concat(chunks));
  return { stdout: decode(stdout), stderr: decode(stderr), exitCode, failure: hadEnough ? undefined : failure };
}
