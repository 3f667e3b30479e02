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
