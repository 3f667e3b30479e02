import { A_REGISTRY } from '../sandbox/environment.ts';

interface Streams {
  readonly stdout: string;
  readonly stderr: string;
}

/**
 * What one run of a plugin's code did. Its texts name folders as a plugin would, as in `${CLAUDE_PLUGIN_ROOT}/run.sh`,
 * and credentials are starred out. So any of it may be shown, and two like runs differ only in their time.
 */
export interface Observation extends Streams {
  /** All that it was given on standard input. */
  readonly input: string;
  /** `stopped` is by the caller, who had seen enough. `cut-off` is our own limit on output, or a lost sandbox. */
  readonly ending: 'exit' | 'not-started' | 'timeout' | 'stopped' | 'cut-off';
  /** Null unless it exited by itself. */
  readonly exitCode: number | null;
  /** Why it did not come to an exit code, as a sentence. */
  readonly cause?: string;
  /** What it could not start without. */
  readonly missing?: Missing;
  readonly milliseconds: number;
  // The next four cover all that ran in the session meanwhile.
  /** The files that were made or changed in the plugin's folder and the home, which holds the project and the data. */
  readonly written: readonly string[];
  /** The outside hosts that were tried. One that was tried past the proxy has no name, and stands as `UNNAMED_HOST`. */
  readonly network: readonly string[];
  /** A port on loopback was tried, where nothing listened. On a user's machine something may. */
  readonly triedClosedPort: boolean;
  /** The names of the processes that it left running. They end with the session. */
  readonly left: readonly string[];
  /** The line of standard error which shows that the sandbox refused it a file or a signal. */
  readonly refused?: string;
  /** The streams as Claude Code would get them, to judge and to check. What comes of them needs `session.show`. */
  exact(): Streams;
}

export interface Missing {
  readonly kind: 'program' | 'option';
  readonly name: string;
}

/** What stands for each of a session's folders. The home is `~`. */
export const ROOT_NAME = '${CLAUDE_PLUGIN_ROOT}';
export const DATA_NAME = '${CLAUDE_PLUGIN_DATA}';
export const PROJECT_NAME = '${CLAUDE_PROJECT_DIR}';

export const UNNAMED_HOST = 'the network';

/** What the sandbox kept from a run. When such a run fails, that is no verdict on the plugin. */
export function whatWasWithheld(
  run: Observation,
): { kind: 'remote' | 'download' | 'sandbox'; reason: string } | undefined {
  const [host] = run.network;
  if (run.network.includes(A_REGISTRY)) return { kind: 'download', reason: 'it tried to fetch packages; add --online' };
  if (host !== undefined) return { kind: 'remote', reason: `it tried to reach ${host}` };
  if (run.refused) return { kind: 'sandbox', reason: `the sandbox refused it: ${run.refused}` };
  return run.triedClosedPort ? { kind: 'remote', reason: 'it tried to reach a service on this machine' } : undefined;
}
