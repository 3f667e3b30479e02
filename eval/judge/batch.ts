import { messageOf, UsageError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { plural } from '../core/text.ts';
import { ProviderError, type Batches, type ModelReply, type ModelRequest } from '../providers/provider.ts';
import { attempt, backOff, giveUp, pause } from './attempt.ts';
import type { Judge } from './judge.ts';
import type { Settle } from './ledger.ts';
import type { Outcome } from './outcome.ts';
import type { PendingBatches } from './pending-batches.ts';
import type { Task } from './prompt.ts';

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

/** How a request with no result is settled: at the most that it could use, or at nothing. */
const BILLED = new ProviderError('lost', 'the batch gave no result');
const UNBILLED = new ProviderError('request', 'this run sent no batch');

/**
 * Scores tasks in as few batches as the budget allows. A batch that was accepted is paid for, so a request in it is
 * forgotten only after `take` has had its outcome, and is sent again only when its result says that it failed.
 */
export async function scoreInBatches<T extends Task>(
  tasks: readonly T[],
  context: BatchContext,
  take: (task: T, outcome: Outcome) => Promise<void>,
): Promise<void> {
  const { judge, pending } = context;
  const { ledger } = judge;
  const open = jobsOf(tasks, judge);
  for (const { id, submitted } of pending.expired())
    context.warn(`batch ${id}, submitted at ${submitted}, is too old to use`);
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
    if (batch instanceof ProviderError) {
      for (const settle of sent.values()) settle(batch.kind === 'lost' ? batch : UNBILLED);
      break;
    }
    const results = await collect(batch, requests, context);
    if (earlier && results.size > 0) context.warn(`picked up batch ${batch}, submitted at ${earlier.submitted}`);
    const taken = [];
    for (const [job, settle] of sent) {
      const result = results.get(job.id);
      // The run that submitted a batch has counted it already.
      settle(result ?? (earlier ? UNBILLED : BILLED));
      const outcome = result && judge.conclude(job.task, result, job.failures);
      if (outcome && open.delete(job.id)) taken.push(take(job.task, outcome));
    }
    await Promise.all(taken);
    pending.remove(batch, results);
    if (results.size < requests.size) leaveUnfinished(batch, requests.size - results.size, context);
  }
  await Promise.all([...open.values()].map(({ task }) => take(task, ledger.skipped)));
}

function leaveUnfinished(batch: string, missing: number, { judge: { ledger }, pending, warn }: BatchContext): void {
  if (ledger.stopped) return warn(`batch ${batch} is still at the provider; run the same command again to pick it up`);
  ledger.stop({
    cause: 'provider',
    message:
      `the provider accepted batch ${batch}, but has no result for ${plural(missing, 'call')} in it; ` +
      `run the same command to look again, or remove the batch from ${pending.path} to pay for them again`,
  });
}

/** An id comes from the request itself, so a later run finds its results only if it would ask the same thing. */
function jobsOf<T extends Task>(tasks: readonly T[], judge: Judge): Map<string, Job<T>> {
  const jobs = new Map<string, Job<T>>();
  for (const task of tasks) {
    const request = judge.requestFor(task);
    let id = `${hashOf(JSON.stringify(request))}-${task.call ?? 0}`;
    while (jobs.has(id)) id = hashOf(id);
    jobs.set(id, { id, task, request, failures: [] });
  }
  return jobs;
}

async function submit(
  requests: ReadonlyMap<string, ModelRequest>,
  context: BatchContext,
): Promise<string | ProviderError> {
  // Ctrl-C waits for the id, since a batch whose id is lost is still billed. Nor is a lost submission sent again.
  const id = await persist((signal) => context.batches.submit(requests, signal), context, {
    retried: ['busy', 'adjusted'],
    stop: new AbortController().signal,
  });
  if (id instanceof ProviderError) {
    if (id.kind === 'lost')
      context.warn('the batch may have been accepted; check at the provider before you run again');
    return id;
  }
  try {
    context.pending.add(id, [...requests.keys()]);
  } catch (error) {
    throw new UsageError(`batch ${id} was accepted, but its id could not be kept: ${messageOf(error)}`);
  }
  return id;
}

/** Gives no results when the run stops first, or when the provider does not find the batch. */
async function collect(
  batch: string,
  requests: ReadonlyMap<string, ModelRequest>,
  context: BatchContext,
): Promise<Results> {
  const { ledger, limits } = context.judge;
  let misses = 0;
  for (let wait = 250; !ledger.stopped; wait = Math.min(30_000, wait * 1.5)) {
    const state = await persist((signal) => context.batches.collect(batch, requests, signal), context, {
      retried: ['busy', 'lost'],
      stop: ledger.signal,
    });
    if (state instanceof ProviderError || (state === 'gone' && ++misses >= limits.maxAttempts)) break;
    if (typeof state !== 'string') return state;
    await pause(wait, ledger.signal);
  }
  return new Map();
}

/** Retries a request about a whole batch. When that fails, so does the run. */
async function persist<R>(
  send: (signal: AbortSignal) => Promise<R>,
  { judge: { ledger, limits, pacer } }: BatchContext,
  { retried, stop }: { retried: readonly string[]; stop: AbortSignal },
): Promise<R | ProviderError> {
  const failures: ProviderError[] = [];
  while (!ledger.stopped) {
    const result = await pacer.run(async () => (ledger.stopped ? UNBILLED : attempt(send, TRANSFER_SECONDS, stop)));
    if (!(result instanceof ProviderError)) return result;
    failures.push(result);
    if (result.kind === 'adjusted') ledger.note(result);
    if (retried.includes(result.kind) && !giveUp(failures, limits, ledger)) await backOff(failures, ledger.signal);
    else ledger.stop({ cause: 'provider', message: result.message });
  }
  return failures.at(-1) ?? UNBILLED;
}
