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

/** Keeps a line such as "Running: 3 of 20 cases done" on a terminal, and clears it at the end. */
export const progressLine =
  ({ stderr }: Terminal, doing: string, things: string) =>
  (done: number, total: number): void => {
    if (stderr.isTTY) stderr.write(`\r\u001b[K${done < total ? `${doing}: ${done} of ${total} ${things} done` : ''}`);
  };

/** One run of the command line. A command's action sets `exitCode`, as a rule through `publish`. */
export interface Session extends Terminal {
  exitCode: ExitCode;
}

export function refuse({ message }: UsageError, session: Session): void {
  session.stderr.write(`error: ${message.split('\n').map(printable).join('\n')}\n`);
  session.exitCode = EXIT.noVerdict;
}
