import { setMaxListeners } from 'node:events';

const INTERRUPTED = { cause: 'interrupted', message: 'interrupted' } as const;

/** Why a run has stopped, if it has. The first reason stands. */
export class Halt<Stop> {
  stopped: Stop | typeof INTERRUPTED | undefined;
  readonly #controller = new AbortController();
  readonly #onInterrupt = () => this.stop(INTERRUPTED);

  constructor(private readonly interrupt?: AbortSignal) {
    setMaxListeners(0, this.signal);
    if (interrupt?.aborted) this.#onInterrupt();
    interrupt?.addEventListener('abort', this.#onInterrupt);
  }

  /** Aborts when the run stops. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  stop(stop: Stop | typeof INTERRUPTED): void {
    this.stopped ??= stop;
    this.#controller.abort();
  }

  close(): void {
    this.interrupt?.removeEventListener('abort', this.#onInterrupt);
  }
}

export interface Deadline {
  /** Aborts at the time limit, and when the run stops. */
  readonly signal: AbortSignal;
  /** Whether the time limit came first. */
  passed(): boolean;
  clear(): void;
}

export function startDeadline(seconds: number, stop: AbortSignal): Deadline {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let passed = false;
  const timer = setTimeout(() => {
    passed = !stop.aborted;
    abort();
  }, seconds * 1000);
  stop.addEventListener('abort', abort);
  return {
    signal: controller.signal,
    passed: () => passed,
    clear() {
      clearTimeout(timer);
      stop.removeEventListener('abort', abort);
    },
  };
}
