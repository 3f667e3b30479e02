// What skillgate and the supervisor inside a sandbox say to each other.
import type { Environment } from '../core/environment.ts';

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Environment;
}

/** How a command ended, and what the system saw of it. */
export interface Ended {
  readonly exitCode: number | null;
  readonly signal: string | null;
  /** Why it never started. `isMissing` says that there is no such program. */
  readonly notStarted?: { readonly message: string; readonly isMissing: boolean };
  /** Why it was ended for no fault that Claude Code would see. */
  readonly cutOff?: string;
  /** While it ran, something tried an outside address or looked up a name, with no regard for the proxy. */
  readonly triedOutside: boolean;
  /** While it ran, something tried a port on loopback where nothing listened. */
  readonly triedClosedPort: boolean;
  /** The names of the processes that it started and that still run. */
  readonly left: readonly string[];
  readonly milliseconds: number;
}

export type Order =
  /** With `input`, standard input ends after it. */
  | { readonly type: 'start'; readonly id: number; readonly command: Command; readonly input?: string }
  | { readonly type: 'write'; readonly id: number; readonly text: string }
  | { readonly type: 'stop'; readonly id: number }
  | { readonly type: 'clear' };

export type StreamName = 'stdout' | 'stderr';

export type Notice =
  /** In a network of its own, this comes with a socket that listens there. */
  | { readonly type: 'ready' }
  | { readonly type: 'output'; readonly id: number; readonly stream: StreamName; readonly text: string }
  | { readonly type: 'ended'; readonly id: number; readonly ended: Ended }
  | { readonly type: 'cleared' };
