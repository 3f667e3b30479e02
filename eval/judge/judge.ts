import pLimit, { type LimitFunction } from 'p-limit';
import { ProviderError, type ModelReply, type ModelRequest, type Provider } from '../providers/provider.ts';
import { attempt, backOff, giveUp, type Limits } from './attempt.ts';
import type { Ledger } from './ledger.ts';
import { readOutcome, type Outcome } from './outcome.ts';
import { Pacer } from './pacer.ts';
import { requestFor, type Task } from './prompt.ts';

/** Scores texts against rubrics, within a budget. A failure is an outcome; nothing here throws for one. */
export class Judge {
  readonly pacer: Pacer;
  readonly #limit: LimitFunction;
  readonly #firstAttempts = new Map<string, Promise<unknown>>();

  constructor(
    readonly provider: Provider,
    readonly ledger: Ledger,
    readonly limits: Limits,
  ) {
    this.#limit = pLimit(limits.concurrency);
    this.pacer = new Pacer(limits.concurrency, ledger.signal);
  }

  requestFor(task: Task): ModelRequest {
    const request = requestFor(task);
    return { ...request, maxTokens: this.limits.maxOutputTokens ?? request.maxTokens };
  }

  /** What one attempt comes to, or undefined when the task should be sent again. A failure joins `failures`. */
  conclude(task: Task, result: ModelReply | ProviderError, failures: ProviderError[]): Outcome | undefined {
    if (result instanceof ProviderError) failures.push(result);
    else if (result.transient && result.unusable) failures.push(new ProviderError('lost', result.unusable));
    else return readOutcome(task, result);
    return giveUp(failures, this.limits, this.ledger);
  }

  /** Call it freely: it waits its turn under the concurrency limit. */
  score(task: Task): Promise<Outcome> {
    return this.#limit(async () => {
      const request = this.requestFor(task);
      const failures: ProviderError[] = [];
      for (;;) {
        const result = await this.#afterFirst(request.model, async () => {
          const sent = await this.pacer.run(() => this.#send(request));
          return sent ? this.conclude(task, sent, failures) : this.ledger.skipped;
        });
        if (result) return result;
        await backOff(failures, this.ledger.signal);
      }
    });
  }

  /** The first attempt at each model goes alone, so that a bad key or model costs one request and not a wave of them. */
  #afterFirst<T>(model: string, run: () => Promise<T>): Promise<T> {
    const first = this.#firstAttempts.get(model);
    const result = first ? first.then(run) : run();
    if (!first) this.#firstAttempts.set(model, result);
    return result;
  }

  async #send(request: ModelRequest): Promise<ModelReply | ProviderError | undefined> {
    const settle = await this.ledger.reserve(request);
    if (!settle) return undefined;
    const complete = async (signal: AbortSignal) => {
      const reply = await this.provider.complete(request, signal);
      if (typeof reply?.text !== 'string') throw new ProviderError('fatal', "the provider's reply has no text");
      return reply;
    };
    const result = await attempt(complete, this.limits.timeoutSeconds, this.ledger.signal);
    settle(result);
    return result;
  }
}
