import { createContext, Script } from 'node:vm';
import { messageOf } from '../../core/errors.ts';
import { truncate } from '../../core/text.ts';
import { CaseError } from '../case.ts';

/** A second for each of thousands of cases would still be a hang. */
const MOST_TIME_OUTS = { pattern: 2, run: 10 };

export interface Pattern {
  readonly shown: string;
  /** Throws `CaseError` when it takes too long. */
  matches(text: string, signal: AbortSignal): Promise<boolean>;
}

/** The regular expressions of a user's cases, which cannot hang the run. */
export class Patterns {
  readonly #queue = new TimedQueue();
  readonly #timedOut: string[] = [];

  /** Throws a `SyntaxError` for a bad pattern or flag. */
  compile(source: string, flags: string): Pattern {
    const whole = String(new RegExp(source, flags));
    const shown = truncate(whole, 100);
    const matches = (text: string, signal: AbortSignal) =>
      new Promise<boolean>((resolve, reject) => {
        const refuse = (problem: string) => reject(new CaseError(`the regex ${shown} ${problem}`));
        this.#queue.add({
          run: () => {
            // After a stop, an output that is paid for is still checked, as long as that is quick.
            if (signal.aborted && this.#timedOut.length > 0) refuse('was not tried');
            else if (this.#hasGivenUp(whole)) refuse('was not tried, since regexes took too long in earlier cases');
            // Made afresh, so that it keeps no position under the `g` flag, and no machine code after its case.
            else resolve(new RegExp(source, flags).test(text));
          },
          fail: (error) => {
            if (error !== undefined) return refuse(`failed: ${messageOf(error)}`);
            this.#timedOut.push(whole);
            return refuse(`took over ${LIMIT_MS / 1000} s; look for a nested repeat in it`);
          },
        });
      });
    return { shown, matches };
  }

  #hasGivenUp(pattern: string): boolean {
    const own = this.#timedOut.filter((each) => each === pattern);
    return own.length >= MOST_TIME_OUTS.pattern || this.#timedOut.length >= MOST_TIME_OUTS.run;
  }
}

const LIMIT_MS = 1000;

interface Job {
  /** Synchronous, and safe to run again. */
  run(): void;
  /** Hears what `run` threw, or undefined when it passed the time limit. */
  fail(error?: unknown): void;
}

/**
 * Runs synchronous work that may never end. V8's time limit starts a thread, which takes far longer than an everyday
 * job, so the jobs of one turn of the event loop share one.
 */
class TimedQueue {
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
