import type { Budget, Spend } from '../core/budget.ts';
import { Halt } from '../core/halt.ts';
import type { Stop, Temperature } from '../core/judge-run.ts';
import { formatCount } from '../core/text.ts';
import { costOf } from '../providers/models.ts';
import { ProviderError, TimedOut, type ModelReply, type ModelRequest, type Usage } from '../providers/provider.ts';
import { likelyUsage, mostTokens, mostUsage, totalOf } from './estimate.ts';
import type { Unscored } from './outcome.ts';

/** Settles one attempt on what came of it. */
export type Settle = (result: ModelReply | ProviderError) => void;

/** What a judge has spent from its budget, and why it stopped if it did. */
export class Ledger extends Halt<Stop> {
  calls = 0;
  /** Tokens counted for attempts that reported no usage. */
  assumed = 0;
  readonly answeredBy = new Set<string>();
  readonly temperatures = new Set<Temperature>();
  /** What the attempts showed of the set-up, such as a setting that the server refused. */
  readonly warnings = new Set<string>();
  /** The most by which a reply has passed its reservation. Later ones reserve that much more. */
  #overrun = 0;

  constructor(
    readonly budget: Budget,
    /** The share of list price that is paid. */
    private readonly rate: number,
    interrupt?: AbortSignal,
  ) {
    super(interrupt);
  }

  /** The outcome of every task that a stop leaves undone. */
  get skipped(): Unscored {
    const reasons = { cap: 'the hard cap was reached', interrupted: 'interrupted', provider: 'the run was stopped' };
    const cause = this.stopped?.cause;
    return {
      status: 'skipped',
      reason: !cause || cause === 'unavailable' || cause === 'rejected' ? 'dry run' : reasons[cause],
    };
  }

  costOf(model: string, usage: Usage): number | undefined {
    const cost = costOf(model, usage);
    return cost === undefined ? undefined : cost * this.rate;
  }

  fits(request: ModelRequest): boolean {
    return this.budget.fits(mostTokens(request) + this.#overrun);
  }

  /** Reserves for one attempt, or stops the run at the cap. `paid` is for a request that an earlier run sent. */
  async reserve(request: ModelRequest, paid = false): Promise<Settle | undefined> {
    const most = mostTokens(request);
    const overrun = this.#overrun;
    const reservation = this.stopped ? undefined : await this.budget.reserve(paid ? 0 : most + overrun);
    if (!reservation || this.stopped) {
      reservation?.settle({ tokens: 0 });
      const { used, caps } = this.budget;
      const message = `another call could pass the hard cap of ${formatCount(caps.hard)} tokens; ${formatCount(used)} are used`;
      this.stop({ cause: 'cap', message });
      return undefined;
    }
    if (!paid && this.#overrun > overrun) {
      // A reply that came while this one waited has shown the amount to be too small.
      reservation.settle({ tokens: 0 });
      return this.reserve(request);
    }
    this.calls++;
    return (result) => {
      const reply = result instanceof ProviderError ? undefined : result;
      const { tokens, cost } = this.#spendOf(request, result);
      this.#overrun = Math.max(this.#overrun, tokens - most);
      if (!reply?.usage) this.assumed += tokens;
      if (reply?.model) this.answeredBy.add(reply.model);
      this.note(result);
      if (reply?.temperature !== undefined) this.temperatures.add(reply.temperature);
      reservation.settle({ tokens, cost });
    };
  }

  note(result: ModelReply | ProviderError): void {
    if (result instanceof TimedOut)
      this.warnings.add('a call timed out; for a slow server, raise judge.timeout_seconds and lower judge.concurrency');
    else if (result instanceof ProviderError && result.kind === 'adjusted') this.warnings.add(result.message);
    else if ('warning' in result && result.warning) this.warnings.add(result.warning);
  }

  /** An attempt that reports nothing still counts: all that it could use, or its input if the server failed. A refusal is free. */
  #spendOf(request: ModelRequest, result: ModelReply | ProviderError): Required<Spend> {
    if (result instanceof ProviderError && result.kind !== 'lost')
      return { tokens: result.kind === 'busy' ? likelyUsage(request, 0).inputTokens : 0, cost: 0 };
    const usage = (result instanceof ProviderError ? undefined : result.usage) ?? mostUsage(request);
    return { tokens: totalOf(usage), cost: this.costOf(request.model, usage) ?? 0 };
  }
}
