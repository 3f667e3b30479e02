import { createContext, Script } from 'node:vm';

export const LIMIT_MS = 1000;

export interface Job {
  /** Synchronous, and safe to run again. */
  run(): void;
  /** Hears what `run` threw, or undefined when it passed the time limit. */
  fail(error?: unknown): void;
}

/**
 * Runs synchronous work that may never end. V8's time limit starts a thread, which takes far longer than an everyday
 * job, so the jobs of one turn of the event loop share one.
 */
export class TimedQueue {
  #jobs: Job[] = [];
  #guard: { script: Script; context: { work?: () => void } } | undefined;

  add(job: Job): void {
    if (this.#jobs.push(job) === 1) setImmediate(() => this.#flush());
  }

  #flush(): void {
    const jobs = this.#jobs;
    const { script, context } = (this.#guard ??= { script: new Script('work()'), context: createContext({}) });
    let done = 0;
    context.work = () => {
      for (; done < jobs.length; done++) jobs[done]?.run();
    };
    try {
      script.runInContext(context, { timeout: LIMIT_MS });
    } catch (error) {
      // The time-out's error may belong to the other context, where it is no instance of our `Error`.
      const timedOut = (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      // Only the first job has had the whole time. Any other starts the next round.
      if (!timedOut || done === 0) jobs[done++]?.fail(timedOut ? undefined : error);
    }
    this.#jobs = jobs.slice(done);
    if (this.#jobs.length > 0) setImmediate(() => this.#flush());
  }
}
