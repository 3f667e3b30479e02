import type { Environment } from '../core/environment.ts';
import type { UsageError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { EXIT, type ExitCode } from '../core/verdict.ts';

export interface Stream {
  readonly isTTY: boolean;
  write(text: string): void;
}

/** All that a command may know of the process. Tests pass their own. */
export interface Terminal {
  readonly cwd: string;
  readonly env: Environment;
  /** Opens standard input. */
  stdin(): NodeJS.ReadableStream;
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** From this call on, the first Ctrl-C aborts the signal instead of ending the process. */
  catchInterrupt(): AbortSignal;
}

const PROGRESS_MS = 15_000;

/**
 * Keeps a line such as "Running: 3 of 20 cases done" on a terminal, and clears it at the end. A pipe gets the line
 * every few seconds, since silence in a CI log looks like a hang.
 */
export function progressLine({ stderr }: Terminal, doing: string, things: string) {
  let line = '';
  let timer: NodeJS.Timeout | undefined;
  return (done: number, total: number): void => {
    line = done < total ? `${doing}: ${done} of ${total} ${things} done` : '';
    if (stderr.isTTY) return stderr.write(`\r\u001b[K${line}`);
    if (line) return void (timer ??= setInterval(() => stderr.write(`${line}\n`), PROGRESS_MS).unref());
    clearInterval(timer);
    timer = undefined;
  };
}

/** One run of the command line. A command's action sets `exitCode`, as a rule through `publish`. */
export interface Session extends Terminal {
  exitCode: ExitCode;
}

export function refuse({ message }: UsageError, session: Session): void {
  session.stderr.write(`error: ${message.split('\n').map(printable).join('\n')}\n`);
  session.exitCode = EXIT.noVerdict;
}
