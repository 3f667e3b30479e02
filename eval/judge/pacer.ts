import pLimit, { type LimitFunction } from 'p-limit';
import { ProviderError } from '../providers/provider.ts';
import { LONGEST_WAIT_MS, pause } from './attempt.ts';

/** With no `retry-after`, these waits come to a minute and a half, which outlasts a limit by the minute. */
const FIRST_WAIT_MS = 500;
const LONGEST_OWN_WAIT_MS = 30_000;
const MOST_WAITS = 8;
const SHORTEST_WAIT_MS = 10;

/** Makes a run's requests wait together when the server asks one of them to, and sends fewer at once afterwards. */
export class Pacer {
  readonly #turns: LimitFunction;
  /** How many requests may be under way. A rate limit or a lost call halves it, and it grows by one for each full set of answers. */
  #width: number;
  #resumeAt = 0;
  /** Waits for a rate limit: all of them, and those since the last answer. */
  #waits = 0;
  #fruitless = 0;

  constructor(
    private readonly concurrency: number,
    private readonly stop: AbortSignal,
  ) {
    this.#width = concurrency;
    this.#turns = pLimit(concurrency);
  }

  /** Sends again after each rate limit. One that does not pass comes back as a fatal error. */
  run<T>(send: () => Promise<T | ProviderError>): Promise<T | ProviderError> {
    return this.#turns(async () => {
      while (performance.now() < this.#resumeAt && !this.stop.aborted)
        await pause(this.#resumeAt - performance.now(), this.stop);
      const waitsBefore = this.#waits;
      return this.#learn(await send(), waitsBefore);
    }).then((result) => (this.#isPassing(result) ? this.run(send) : result));
  }

  #isPassing(result: unknown): boolean {
    const isLimit = result instanceof ProviderError && result.kind === 'limited';
    return isLimit && (result.retryAfterMs ?? 0) <= LONGEST_WAIT_MS && !this.stop.aborted;
  }

  #learn<T>(result: T | ProviderError, waitsBefore: number): T | ProviderError {
    if (!(result instanceof ProviderError)) {
      this.#fruitless = 0;
      this.#resize(this.#width + 1 / this.#width);
      return result;
    }
    const { retryAfterMs: asked, message } = result;
    // A server that answers one call at a time lets the others time out in its queue.
    if (result.kind === 'lost') this.#resize(this.#width / 2);
    if (asked !== undefined && asked <= LONGEST_WAIT_MS) this.#hold(asked);
    // Requests that were under way together meet the same limit, which counts once.
    if (!this.#isPassing(result) || waitsBefore !== this.#waits) return result;
    if (this.#fruitless === MOST_WAITS)
      return new ProviderError('fatal', `the rate limit did not pass in ${MOST_WAITS} waits (${message})`);
    const first = Math.max(SHORTEST_WAIT_MS, asked ?? FIRST_WAIT_MS);
    this.#hold(Math.min(LONGEST_OWN_WAIT_MS, first * 2 ** this.#fruitless));
    this.#waits++;
    this.#fruitless++;
    this.#resize(this.#width / 2);
    return result;
  }

  #hold(ms: number): void {
    this.#resumeAt = Math.max(this.#resumeAt, performance.now() + ms);
  }

  #resize(width: number): void {
    this.#width = Math.max(1, Math.min(this.concurrency, width));
    this.#turns.concurrency = Math.floor(this.#width);
  }
}
