/** A case's time limit, joined to the run's stop. It starts on first use: a signal costs more than an echo case. */
export class Deadline {
  passed = false;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;
  readonly #abort = () => this.#controller?.abort();

  constructor(
    private readonly seconds: number,
    private readonly stop: AbortSignal,
  ) {}

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      this.#timer = setTimeout(() => {
        this.passed = !this.stop.aborted;
        this.#abort();
      }, this.seconds * 1000);
      if (this.stop.aborted) this.#abort();
      this.stop.addEventListener('abort', this.#abort);
    }
    return this.#controller.signal;
  }

  clear(): void {
    if (!this.#controller) return;
    clearTimeout(this.#timer);
    this.stop.removeEventListener('abort', this.#abort);
  }
}
