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
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** From this call on, the first Ctrl-C aborts the signal instead of ending the process. */
  catchInterrupt(): AbortSignal;
}

/** Rewrites the current line of a terminal. An empty line clears it. */
export function showProgress(stream: Stream, line: string): void {
  if (stream.isTTY) stream.write(`\r\u001b[K${line}`);
}

/** One run of the command line. A command's action sets `exitCode`, as a rule through `publish`. */
export interface Session extends Terminal {
  exitCode: ExitCode;
}

export function refuse({ message }: UsageError, session: Session): void {
  session.stderr.write(`error: ${message.split('\n').map(printable).join('\n')}\n`);
  session.exitCode = EXIT.noVerdict;
}
