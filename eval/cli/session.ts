import type { ExitCode } from '../core/verdict.ts';
import type { Terminal } from './terminal.ts';

/** One run of the command line. A command's action sets `exitCode`, as a rule through `publish`. */
export interface Session extends Terminal {
  exitCode: ExitCode;
}
