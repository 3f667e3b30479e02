import { formatCount } from './text.ts';

export interface Caps {
  /** Tokens past which a run warns. */
  readonly soft?: number;
  /** Tokens that no reservation may pass. */
  readonly hard: number;
  /** US dollars. Cost is known only afterwards, so this stops the attempts that follow. */
  readonly cost?: number;
}

export interface Spend {
  readonly tokens: number;
  /** US dollars. */
  readonly cost?: number;
}

export interface Reservation {
  /** Swaps the reservation for what was spent. With no argument all of it counts. Only the first call has effect. */
  settle(spend?: Spend): void;
}

/** A cost as reports give it. */
export const roundCost = (dollars: number): number => Number(dollars.toFixed(6));

/** The spending of one run: reject an oversized plan, reserve before each attempt, settle on reported usage. */
export class Budget {
  #used = 0;
  #cost = 0;
  #held = 0;
  #open = 0;
  #exhausted = false;
  #waiting: (() => void)[] = [];

  constructor(readonly caps: Caps) {}

  get used(): number {
    return this.#used;
  }

  get cost(): number {
    return this.#cost;
  }

  /** Whether reported usage has passed a hard cap, as it can when an attempt spends more than it reserved. */
  get breached(): boolean {
    return this.#used > this.caps.hard || this.#cost > (this.caps.cost ?? Infinity);
  }

  /** Why a plan of this size may not start, or undefined when it may. */
  whyRejected(estimated: number): string | undefined {
    return this.#used + estimated > this.caps.hard
      ? `the plan needs about ${formatCount(estimated)} tokens; the hard cap is ${formatCount(this.caps.hard)}`
      : undefined;
  }

  /** Whether `reserve` would grant this without waiting. */
  fits(tokens: number): boolean {
    const affordable = this.#cost < (this.caps.cost ?? Infinity);
    return !this.#exhausted && affordable && this.#used + this.#held + tokens <= this.caps.hard;
  }

  /**
   * Holds the most that one attempt can spend. Waits while attempts under way may still leave room, so each
   * reservation must be settled. Gives undefined at the cap, and from then on.
   */
  async reserve(tokens: number): Promise<Reservation | undefined> {
    while (!this.fits(tokens)) {
      if (this.#open === 0) this.#exhausted = true;
      if (this.#exhausted) return undefined;
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
    this.#held += tokens;
    this.#open++;
    let settled = false;
    return {
      settle: (spend = { tokens }) => {
        if (settled) return;
        settled = true;
        this.#held -= tokens;
        this.#open--;
        this.#used += spend.tokens;
        this.#cost += spend.cost ?? 0;
        for (const wake of this.#waiting.splice(0)) wake();
      },
    };
  }
}
