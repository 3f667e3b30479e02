import type { Environment } from '../core/environment.ts';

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
