import spawn from 'cross-spawn';
import type { Environment } from '../../core/environment.ts';
import { codeOf, messageOf } from '../../core/errors.ts';
import { formatCount } from '../../core/text.ts';
import { CaseError } from '../case.ts';
import { endTree, HAS_GROUPS } from './process-tree.ts';
import { MOST_OUTPUT_BYTES } from './target.ts';

/** How long a program's pipes may stay open after its exit, as they do when it leaves a child running. */
const LINGER_MS = 1000;

interface ProgramOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly input: string;
  readonly signal: AbortSignal;
  readonly shell?: boolean;
}

export interface ProgramRun {
  readonly stdout: string;
  readonly stderr: string;
  /** Completes "it …", when the exit code is not 0. */
  readonly failure?: string;
}

/** Runs a program to its end, or until the signal aborts. Either way, what it started is ended with it. */
export async function runProgram(
  program: string,
  args: readonly string[],
  options: ProgramOptions,
): Promise<ProgramRun> {
  const { cwd, env, input, signal, shell } = options;
  if (signal.aborted) throw new CaseError('stopped');
  const child = spawn(program, args, { cwd, env, shell, detached: HAS_GROUPS, windowsHide: true });
  let problem: string | undefined;
  let ended = false;
  const endAll = () => {
    // Windows finds the tree by a process id, which may be another's once ours has exited.
    if (!ended && child.pid !== undefined && (HAS_GROUPS || child.exitCode === null)) endTree(child.pid);
    ended = true;
  };
  const release = () => {
    endAll();
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  const giveUp = (why: string) => {
    problem ??= why;
    release();
  };
  const stop = () => giveUp('stopped');
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    let size = 0;
    stream?.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MOST_OUTPUT_BYTES) giveUp(`the output is over ${formatCount(MOST_OUTPUT_BYTES)} bytes`);
    });
    return chunks;
  });
  let linger: NodeJS.Timeout | undefined;
  // `setImmediate` lets what is already in the pipes be read first, however late the timer is.
  child.on('exit', () => (linger = setTimeout(() => setImmediate(release), LINGER_MS)));
  signal.addEventListener('abort', stop);
  // A program need not read its input.
  child.stdin?.on('error', () => {}).end(input);
  try {
    await new Promise((resolve, reject) => child.on('error', reject).on('close', resolve));
  } catch (error) {
    problem = `cannot run ${program}: ${codeOf(error) ?? messageOf(error)}`;
  } finally {
    clearTimeout(linger);
    signal.removeEventListener('abort', stop);
    endAll();
  }
  if (problem) throw new CaseError(problem);
  const { exitCode, signalCode } = child;
  const failure = signalCode ? `was ended by ${signalCode}` : exitCode ? `exited with code ${exitCode}` : undefined;
  const decode = (chunks: Buffer[]) => new TextDecoder().decode(Buffer.concat(chunks));
  return { stdout: decode(stdout), stderr: decode(stderr), failure };
}
