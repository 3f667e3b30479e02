import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';

/** A system's way to confine a program. */
export interface Confinement {
  /**
   * The folders that each sandbox has for itself. With any, it has its own processes and its own network too, and the
   * first is its temporary folder.
   */
  readonly privateFolders: readonly string[];
  /** The program and arguments that run `command` confined. */
  wrap(command: readonly string[], room: Room): string[];
  /** Whether code inside cannot see what is at this path. */
  hides(path: string): boolean;
}

/** What one sandbox may use beside the system and the toolchains. */
interface Room {
  readonly writable: readonly string[];
  readonly readable: readonly string[];
  /** The gateway's, where it is on this machine's loopback. */
  readonly port?: number;
}

/** The machine, as a confinement needs to know it. */
export interface Machine {
  readonly user: Environment;
  /** The folder that is being checked. */
  readonly root: string;
  /** With links followed. */
  readonly homes: readonly string[];
  /** Files that may hold a credential, and so are never shown, wherever they lie. With links followed. */
  readonly secrets: readonly string[];
  /** What must be shown beyond those paths that `isShown` takes. */
  toolchains(isShown: (path: string) => boolean): string[];
}

export const noSandbox = (cause: string, cure: string): UsageError =>
  new UsageError(`the plugin's code was not run, since ${cause}; ${cure}, or run it unconfined with --no-sandbox`);
