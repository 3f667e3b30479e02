import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../core/errors.ts';
import { startDeadline } from '../core/halt.ts';
import { plural } from '../core/text.ts';
import { ProviderError, TimedOut } from '../providers/provider.ts';
import type { Ledger } from './ledger.ts';
import type { Unscored } from './outcome.ts';

export interface Limits {
  readonly concurrency: number;
  readonly timeoutSeconds: number;
  readonly maxAttempts: number;
  /** In place of the limit that suits the rubric and the model. */
  readonly maxOutputTokens?: number;
}

export const LONGEST_WAIT_MS = 60_000;
/** A provider has only a few settings to drop. */
const MOST_ADJUSTMENTS = 4;

/** Runs one request to its end, its time limit or the run's stop, even if it ignores its signal. */
export async function attempt<T>(
  send: (signal: AbortSignal) => Promise<T>,
  seconds: number,
  stop: AbortSignal,
): Promise<T | ProviderError> {
  const { signal, passed, clear } = startDeadline(seconds, stop);
  const ended = new Promise<ProviderError>((resolve) => {
    signal.onabort = () => resolve(passed() ? new TimedOut(seconds) : new ProviderError('lost', 'stopped'));
  });
  try {
    return await Promise.race([ended, send(signal)]);
  } catch (error) {
    return error instanceof ProviderError ? error : new ProviderError('request', messageOf(error));
  } finally {
    clear();
  }
}

/** Gives the outcome of a call that has met these failures, or undefined when it should be tried again. */
export function giveUp(
  failures: readonly ProviderError[],
  { maxAttempts }: Limits,
  ledger: Ledger,
): Unscored | undefined {
  const last = failures.at(-1);
  if (!last || ledger.stopped) return ledger.stopped && ledger.skipped;
  const { kind, message, retryAfterMs = 0 } = last;
  if (kind === 'fatal') ledger.stop({ cause: 'provider', message });
  if (kind === 'fatal' || kind === 'request') return { status: 'error', reason: message };
  if (retryAfterMs > LONGEST_WAIT_MS)
    return { status: 'error', reason: `${message}; the server asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s` };
  const adjustments = Math.min(MOST_ADJUSTMENTS, failures.filter((each) => each.kind === 'adjusted').length);
  if (failures.length - adjustments < maxAttempts) return undefined;
  return { status: 'error', reason: `${message} (${plural(failures.length, 'attempt')})` };
}

/** Waits as long as the server asked, or else twice as long as the time before. */
export function backOff(failures: readonly ProviderError[], stop: AbortSignal): Promise<void> {
  const last = failures.at(-1);
  const doubled = Math.min(8000, 250 * 2 ** failures.length);
  return pause(last?.kind === 'adjusted' ? 0 : (last?.retryAfterMs ?? doubled), stop);
}

/** Ends early when the run stops. */
export const pause = (ms: number, stop: AbortSignal): Promise<void> =>
  delay(ms, undefined, { signal: stop }).catch(() => {});
