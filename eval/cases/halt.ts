import { setMaxListeners } from 'node:events';
import type { CasesStop } from '../core/cases-report.ts';

/** Why a run has stopped, if it has. The first reason stands. */
export class Halt {
  stopped: CasesStop | undefined;
  readonly #controller = new AbortController();
  readonly #onInterrupt = () => this.stop({ cause: 'interrupted', message: 'interrupted' });

  constructor(private readonly interrupt?: AbortSignal) {
    setMaxListeners(0, this.signal);
    if (interrupt?.aborted) this.#onInterrupt();
    interrupt?.addEventListener('abort', this.#onInterrupt);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  stop(stop: CasesStop): void {
    this.stopped ??= stop;
    this.#controller.abort();
  }

  close(): void {
    this.interrupt?.removeEventListener('abort', this.#onInterrupt);
  }
}
