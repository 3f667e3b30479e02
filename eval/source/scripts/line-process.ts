import { spawn, type ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { endProgram } from '../find-program.ts';

/** A child process that answers each line with a line. */
export class LineProcess {
  private readonly child: ChildProcess;
  private readonly waiting: ((line: string | undefined) => void)[] = [];
  private ended = false;
  private timer?: NodeJS.Timeout;

  constructor(
    program: string,
    args: readonly string[],
    env: Environment,
    private readonly timeLimit: number,
  ) {
    // Version managers pick a Python by files in the working folder, which must not be the plugin's.
    const child = spawn(program, args, {
      cwd: dirname(program),
      env,
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    child.on('error', () => this.end()).on('close', () => this.end());
    child.stdin.on('error', () => {});
    let partial = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      const lines = (partial + text).split('\n');
      partial = lines.pop() ?? '';
      for (const line of lines) this.waiting.shift()?.(line);
      this.watch();
    });
    this.child = child;
  }

  /** The next line that nobody waits for yet, or undefined once the process is gone. */
  ask(line?: string): Promise<string | undefined> {
    if (this.ended) return Promise.resolve(undefined);
    if (line !== undefined) this.child.stdin?.write(`${line}\n`);
    return new Promise((resolve) => {
      if (this.waiting.push(resolve) === 1) this.watch();
    });
  }

  end(): void {
    this.ended = true;
    clearTimeout(this.timer);
    endProgram(this.child, 'SIGKILL');
    this.child.stdout?.destroy();
    for (const resolve of this.waiting.splice(0)) resolve(undefined);
  }

  private watch(): void {
    clearTimeout(this.timer);
    // Timers fire before input is read, so an answer that came while this thread was busy gets its turn first.
    const expire = (timer: NodeJS.Timeout) => setImmediate(() => this.timer === timer && this.end());
    const timer: NodeJS.Timeout | undefined =
      this.waiting.length > 0 ? setTimeout(() => timer && expire(timer), this.timeLimit) : undefined;
    this.timer = timer;
  }
}
