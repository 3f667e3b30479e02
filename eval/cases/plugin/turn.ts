import type { Observed } from '../../core/cases-report.ts';
import type { JsonObject } from '../../core/objects.ts';
import type { Refusal } from '../../runtime/launch.ts';
import type { Connection } from '../../runtime/mcp/connect.ts';
import { whyNeverRan } from '../../runtime/never-ran.ts';
import { whatWasWithheld, type Observation } from '../../runtime/observation.ts';
import type { Session } from '../../runtime/session.ts';
import type { Output } from '../case.ts';

/** A stack trace ends with its cause. */
const STDERR_KEPT = 2000;

/** What one step of a case runs in. */
export interface Turn {
  readonly id: string;
  readonly session: Session;
  readonly skill?: string;
  /** It only prepares for a step that checks something. */
  readonly isSetup: boolean;
  readonly isLast: boolean;
  readonly expected: JsonObject;
  /** Those that the case has started, by name. */
  readonly servers: Map<string, { readonly connected: Promise<Connection | Refusal>; end(): void }>;
  readonly signal: AbortSignal;
  readonly seconds: number;
  warn(message: string): void;
}

export const describeRun = (what: string, run: Observation): Pick<Output, 'observed' | 'written' | 'needsMore'> => ({
  observed: observedIn(what, run),
  written: run.written,
  needsMore: run.left.length > 0 || whatWasWithheld(run) !== undefined,
});

const observedIn = (what: string, { exitCode, stderr, written, network }: Observation): Observed => ({
  what,
  exitCode: exitCode ?? undefined,
  stderr: stderr.trim().slice(-STDERR_KEPT),
  written,
  network,
});

/** For a run that failed, when that may be the doing of the sandbox or of this checkout. */
export function whyNoAnswer(run: Observation, { installed }: Session): string | undefined {
  if (installed.lacksPackages && whyNeverRan(run)?.cause === 'missing-module')
    return "there is no answer, since the plugin's packages are not here";
  const reason = run.ending === 'cut-off' ? run.cause : whatWasWithheld(run)?.reason;
  return reason && `there is no answer, since ${reason}`;
}
