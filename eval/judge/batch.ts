import { hashOf } from '../core/hash.ts';
import { ProviderError, type Batches, type ModelReply, type ModelRequest } from '../providers/provider.ts';
import { attempt, backOff, giveUp, pause } from './attempt.ts';
import type { Judge } from './judge.ts';
import type { Settle } from './ledger.ts';
import { readOutcome, type Outcome } from './outcome.ts';
import type { PendingBatches } from './pending-batches.ts';
import { requestFor, type Task } from './prompt.ts';

export interface BatchContext {
  readonly judge: Judge;
  readonly batches: Batches;
  readonly pending: PendingBatches;
  readonly warn: (message: string) => void;
}

interface Job<T> {
  readonly id: string;
  readonly task: T;
  readonly request: ModelRequest;
  readonly failures: ProviderError[];
}

type Results = ReadonlyMap<string, ModelReply | ProviderError>;

/** Well inside the API's 100,000 requests and 256 MB. */
const BATCH_SIZE = 5000;
/** Uploads and downloads of whole batches take longer than one call. */
const TRANSFER_SECONDS = 600;

/** Scores tasks in as few batches as the budget allows. A batch is forgotten only after `take` has had its outcomes. */
export async function scoreInBatches<T extends Task>(
  tasks: readonly T[],
  context: BatchContext,
  take: (task: T, outcome: Outcome) => Promise<void>,
): Promise<void> {
  const { judge, pending } = context;
  const { ledger } = judge;
  const open = jobsOf(tasks);
  while (open.size > 0 && !ledger.stopped) {
    pending.checkWritable();
    const earlier = pending.list().find(({ requests }) => requests.some((id) => open.has(id)));
    const wanted = earlier ? earlier.requests.flatMap((id) => open.get(id) ?? []) : [...open.values()];
    const sent = new Map<Job<T>, Settle>();
    for (const job of wanted.slice(0, BATCH_SIZE)) {
      if (!earlier && sent.size > 0 && !ledger.fits(job.request)) break;
      const settle = await ledger.reserve(job.request, earlier !== undefined);
      if (settle) sent.set(job, settle);
    }
    if (sent.size === 0) break;

    const requests = new Map([...sent.keys()].map(({ id, request }) => [id, request]));
    const batch = earlier?.id ?? (await submit(requests, context));
    const results = batch === undefined ? undefined : await collect(batch, requests, context);
    if (earlier && results?.size === 0) {
      // It has expired, or belongs to another account. This run has neither tried nor spent anything on it.
      context.warn(`batch ${earlier.id} is no longer at the provider, so its calls are sent again`);
      for (const settle of sent.values()) settle(new ProviderError('request', 'the batch is gone'));
      pending.remove(earlier.id, requests);
      continue;
    }
    if (earlier) context.warn(`picked up batch ${earlier.id}, submitted at ${earlier.submitted}`);
    const taken = [];
    for (const [job, settle] of sent) {
      const result =
        results?.get(job.id) ?? new ProviderError(results ? 'busy' : 'request', 'the batch gave no result');
      settle(result);
      if (result instanceof ProviderError) job.failures.push(result);
      const outcome =
        result instanceof ProviderError ? giveUp(job.failures, judge.limits, ledger) : readOutcome(job.task, result);
      if (outcome && open.delete(job.id)) taken.push(take(job.task, outcome));
    }
    await Promise.all(taken);
    if (batch !== undefined && results) pending.remove(batch, requests);
  }
  await Promise.all([...open.values()].map(({ task }) => take(task, ledger.skipped)));
}

/** An id comes from the request itself, so a later run finds its results only if it would ask the same thing. */
function jobsOf<T extends Task>(tasks: readonly T[]): Map<string, Job<T>> {
  const jobs = new Map<string, Job<T>>();
  for (const task of tasks) {
    const request = requestFor(task);
    let id = `${hashOf(JSON.stringify(request))}-${task.call ?? 0}`;
    while (jobs.has(id)) id = hashOf(id);
    jobs.set(id, { id, task, request, failures: [] });
  }
  return jobs;
}

async function submit(requests: ReadonlyMap<string, ModelRequest>, context: BatchContext): Promise<string | undefined> {
  // Ctrl-C waits for the id, since a batch whose id is lost is still billed. Nor is a lost submission sent again.
  const id = await persist((signal) => context.batches.submit(requests, signal), context, {
    retried: ['busy'],
    stop: new AbortController().signal,
  });
  if (id !== undefined) context.pending.add(id, [...requests.keys()]);
  return id;
}

async function collect(
  batch: string,
  requests: ReadonlyMap<string, ModelRequest>,
  context: BatchContext,
): Promise<Results | undefined> {
  const { ledger } = context.judge;
  for (let wait = 250; !ledger.stopped; wait = Math.min(30_000, wait * 1.5)) {
    const state = await persist((signal) => context.batches.collect(batch, requests, signal), context, {
      retried: ['busy', 'lost'],
      stop: ledger.signal,
    });
    if (state === 'gone') return new Map();
    if (state !== undefined && state !== 'running') return state;
    await pause(wait, ledger.signal);
  }
  context.warn(`batch ${batch} is still at the provider; run the same command again to pick it up`);
  return undefined;
}

/** Retries a request about a whole batch. When that fails, so does the run. */
async function persist<R>(
  send: (signal: AbortSignal) => Promise<R>,
  { judge: { ledger, limits } }: BatchContext,
  { retried, stop }: { retried: readonly string[]; stop: AbortSignal },
): Promise<R | undefined> {
  const failures: ProviderError[] = [];
  while (!ledger.stopped) {
    const result = await attempt(send, TRANSFER_SECONDS, stop);
    if (!(result instanceof ProviderError)) return result;
    failures.push(result);
    if (retried.includes(result.kind) && !giveUp(failures, limits, ledger)) await backOff(failures, ledger.signal);
    else ledger.stop({ cause: 'provider', message: result.message });
  }
  return undefined;
}
