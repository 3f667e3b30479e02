import { Worker } from 'node:worker_threads';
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

const LIMIT_MS = 1000;
/** V8 keeps over a kilobyte of each pattern that it has run, so a thread is replaced after this many. */
const MOST_JOBS = 5000;

const MATCHER = `
const { parentPort } = require('node:worker_threads');
parentPort.on('message', ([source, flags, text]) => parentPort.postMessage(new RegExp(source, flags).test(text)));`;

interface Job {
  readonly source: string;
  readonly flags: string;
  readonly text: string;
  readonly signal: AbortSignal;
  answer(matches: boolean): void;
  /** `problem` completes "the regex …". */
  refuse(problem: string): void;
}

const patternOf = ({ source, flags }: Job): string => `/${source}/${flags}`;

/**
 * The regular expressions of a user's cases, which cannot hang the run. They are matched in a thread, which can be
 * ended.
 */
export class Patterns {
  readonly #timedOut: string[] = [];
  /** Those sent to the thread, which answers in order. */
  #jobs: Job[] = [];
  #thread: Worker | undefined;
  #timer: NodeJS.Timeout | undefined;

  /** Throws a `SyntaxError` for a bad pattern or flag. */
  compile(source: string, flags: string): Pattern {
    const shown = truncate(String(new RegExp(source, flags)), 100);
    const matches = (text: string, signal: AbortSignal) =>
      new Promise<boolean>((answer, reject) => {
        const refuse = (problem: string) => reject(new CaseError(`the regex ${shown} ${problem}`));
        this.#send({ source, flags, text, signal, answer, refuse });
      });
    return { shown, matches };
  }

  #send(job: Job): void {
    const own = this.#timedOut.filter((each) => each === patternOf(job));
    // After a stop, an output that is paid for is still checked, as long as that is quick.
    if (job.signal.aborted && this.#timedOut.length > 0) return job.refuse('was not tried');
    if (own.length >= MOST_TIME_OUTS.pattern || this.#timedOut.length >= MOST_TIME_OUTS.run)
      return job.refuse('was not tried, since regexes took too long in earlier cases');
    const thread = (this.#thread ??= this.#start());
    thread.ref();
    thread.postMessage([job.source, job.flags, job.text], []);
    if (this.#jobs.push(job) === 1) this.#timer?.refresh();
  }

  #start(): Worker {
    const thread = new Worker(MATCHER, {
      eval: true,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    // `setImmediate` lets the answers that have already come be heard first, however late the timer is.
    const onLate = () => {
      const [late] = this.#jobs;
      setImmediate(() => this.#thread === thread && this.#jobs[0] === late && this.#end());
    };
    let answered = 0;
    return thread
      .on('online', () => (this.#timer = setTimeout(onLate, LIMIT_MS).unref()))
      .on('error', (error) => this.#end(error))
      .on('message', (matches: boolean) => {
        this.#timer?.refresh();
        this.#jobs.shift()?.answer(matches);
        if (++answered === MOST_JOBS) this.#replaceThread(this.#jobs);
        else if (this.#jobs.length === 0) thread.unref();
      });
  }

  /** Gives up the job at which the thread is stuck or has broken. */
  #end(error?: unknown): void {
    const [stuck, ...waiting] = this.#jobs;
    if (error !== undefined) stuck?.refuse(`failed: ${messageOf(error)}`);
    else if (stuck) {
      this.#timedOut.push(patternOf(stuck));
      stuck.refuse(`took over ${LIMIT_MS / 1000} s; look for a nested repeat in it`);
    }
    this.#replaceThread(waiting);
  }

  #replaceThread(waiting: readonly Job[]): void {
    clearTimeout(this.#timer);
    void this.#thread?.removeAllListeners('message').terminate();
    [this.#jobs, this.#thread, this.#timer] = [[], undefined, undefined];
    for (const job of waiting) this.#send(job);
  }
}
