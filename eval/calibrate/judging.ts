import { Budget, roundCost } from '../core/budget.ts';
import type { JudgeRun } from '../core/judge-run.ts';
import { formatCount } from '../core/text.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Judge } from '../judge/judge.ts';
import { modelFor, openJudge, warnOfNamedModels, type JudgeOptions } from '../judge/open-judge.ts';
import type { Outcome } from '../judge/outcome.ts';
import type { Purpose } from '../judge/pending-batches.ts';
import type { Task } from '../judge/prompt.ts';
import type { Workspace } from '../loader/workspace.ts';
import { addUp, capsOf, sizeOf, sizeUp, type CallSize, type Oversized } from './caps.ts';

export interface JudgingOptions extends JudgeOptions {
  /** Plan and estimate, and make no request. */
  readonly dryRun?: boolean;
  /** The hard cap, in place of config's. */
  readonly tokensHard?: number;
  /** Counts the calls of one round. It ends with `done` equal to `total`. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Hears what a long job will cost, before its calls are made. */
  readonly onNotice?: (message: string) => void;
}

/** One command's use of the judge: the estimate, the decision to start, the calls, and the account of them. */
export class Judging {
  readonly #warnings = new Set<string>();
  #plan: readonly CallSize[] = [];
  #live = false;

  private constructor(
    readonly judge: Judge,
    private readonly workspace: Workspace,
    private readonly options: JudgingOptions,
    private readonly purpose: Purpose,
  ) {}

  static async open(workspace: Workspace, options: JudgingOptions, purpose: Purpose): Promise<Judging> {
    const budget = new Budget(capsOf(workspace.config, options.tokensHard));
    return new Judging(await openJudge(workspace.config, options, budget), workspace, options, purpose);
  }

  get live(): boolean {
    return this.#live;
  }

  modelFor(rubric?: string): string {
    return modelFor(this.workspace.config, this.options, rubric);
  }

  warn(...messages: readonly string[]): void {
    for (const message of messages) this.#warnings.add(message);
  }

  /** Decides whether the plan may run. */
  async start(plan: readonly Task[], oversized: Oversized = {}): Promise<void> {
    const { ledger, provider } = this.judge;
    this.extend(plan);
    this.warn(
      ...warnOfNamedModels(
        this.workspace.config,
        this.options,
        plan.map(({ rubric }) => rubric),
      ),
    );
    const { rejection, warning } = sizeUp(this.#plan, ledger.budget, oversized);
    const unavailable = this.options.dryRun || plan.length === 0 ? undefined : await provider.whyUnavailable?.();
    if (warning) this.warn(warning);
    if (rejection) ledger.stop({ cause: 'rejected', message: rejection });
    else if (unavailable) ledger.stop({ cause: 'unavailable', message: unavailable });
    else this.#live = !this.options.dryRun;
    if (warning && this.#live && oversized.upToCap) this.options.onNotice?.(warning);
  }

  /** Adds calls to a plan that is under way. */
  extend(tasks: readonly Task[]): void {
    this.#plan = [...this.#plan, ...tasks.map((task) => sizeOf(task, this.judge))];
  }

  /** Gives each task with its outcome, in the order given. `onOutcome` hears of each as it comes. */
  async scoreAll<T extends Task>(
    tasks: readonly T[],
    onOutcome?: (task: T, outcome: Outcome) => Promise<void>,
  ): Promise<[T, Outcome][]> {
    const { judge, options } = this;
    const outcomes = new Map<T, Outcome>();
    const take = async (task: T, outcome: Outcome) => {
      outcomes.set(task, outcome);
      options.onProgress?.(outcomes.size, tasks.length);
      await onOutcome?.(task, outcome);
    };
    if (this.#live && tasks.length > 0) {
      options.onProgress?.(0, tasks.length);
      if (options.batch) await this.#scoreInBatches(tasks, take);
      else await Promise.all(tasks.map(async (task) => take(task, await judge.score(task))));
    }
    return tasks.map((task) => [task, outcomes.get(task) ?? judge.ledger.skipped]);
  }

  async #scoreInBatches<T extends Task>(tasks: readonly T[], take: (task: T, outcome: Outcome) => Promise<void>) {
    const { judge, purpose } = this;
    const { scoreInBatches } = await import('../judge/batch.ts');
    const { PendingBatches } = await import('../judge/pending-batches.ts');
    const pending = new PendingBatches(this.workspace.root, purpose);
    const { batches } = judge.provider;
    if (batches) await scoreInBatches(tasks, { judge, batches, pending, warn: (message) => this.warn(message) }, take);
  }

  /** The common part of a report. `statuses` are those of everything that was to get a verdict. */
  report(statuses: readonly string[]): JudgeRun {
    const { ledger, provider } = this.judge;
    const { used, cost, caps } = ledger.budget;
    const { soft = caps.hard, hard } = caps;
    const estimated = addUp(this.#plan);
    const tokens = this.#live ? used : estimated.tokens;
    if (tokens > soft && ledger.stopped?.cause !== 'rejected')
      this.warn(
        `${this.#live ? 'the run used' : 'the plan needs about'} ${formatCount(tokens)} tokens; the soft cap is ${formatCount(soft)}`,
      );
    this.warn(...ledger.warnings);
    if (ledger.budget.breached)
      this.warn('the provider reported more tokens than were reserved, and the hard cap was passed');
    if (ledger.assumed > 0)
      this.warn(`${formatCount(ledger.assumed)} of the tokens used are assumed, for attempts that reported no usage`);
    return {
      verdict: this.#verdict(statuses),
      mode: this.#live ? 'live' : 'dry-run',
      provider: provider.name,
      model: this.modelFor(),
      answeredBy: [...ledger.answeredBy].sort(),
      temperatures: [...ledger.temperatures].sort(),
      calls: ledger.calls,
      tokens: { estimated: estimated.tokens, used, soft, hard },
      cost: estimated.cost === undefined ? undefined : { estimated: roundCost(estimated.cost), used: roundCost(cost) },
      stopped: ledger.stopped,
      warnings: [...this.#warnings],
    };
  }

  #verdict(statuses: readonly string[]): Verdict {
    if (statuses.includes('fail')) return 'fail';
    const unscored = this.#live && (statuses.includes('error') || statuses.includes('skipped'));
    return unscored || this.judge.ledger.stopped ? 'incomplete' : 'pass';
  }
}
