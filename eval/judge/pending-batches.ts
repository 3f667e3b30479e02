import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import validate from 'virtual:validators/pending-batches';
import { readStored } from '../source/stored.ts';
import { writeWhole } from '../source/write-whole.ts';

interface PendingBatch {
  readonly id: string;
  readonly submitted: string;
  /** The ids of the requests whose results are still to be taken. */
  readonly requests: readonly string[];
}

/**
 * Each command keeps its own batches, for this many hours. An older one no longer speaks for the judge as it is now,
 * but a score for the record stays of use for as long as the API keeps results.
 */
const KEEP_HOURS = { drift: 48, calibrate: 48, score: 48, stress: 48, record: 29 * 24 };

export type Purpose = keyof typeof KEEP_HOURS;

/** The batches that were submitted and not yet collected, kept on disk so that a later run can pick them up. */
export class PendingBatches {
  constructor(
    private readonly root: string,
    private readonly purpose: Purpose,
  ) {}

  get path(): string {
    return `.evals/${this.purpose}-batches.json`;
  }

  list(): readonly PendingBatch[] {
    return this.#read().filter((batch) => this.#isOfUse(batch));
  }

  /** The next write forgets these. */
  expired(): readonly PendingBatch[] {
    return this.#read().filter((batch) => !this.#isOfUse(batch));
  }

  /** Fails now, before anything is paid for, if a batch could not be noted later. */
  checkWritable(): void {
    this.#write(this.list());
  }

  add(id: string, requests: readonly string[]): void {
    this.#write([...this.list(), { id, submitted: new Date().toISOString(), requests }]);
  }

  remove(id: string, taken: ReadonlyMap<string, unknown>): void {
    const rest = this.list().map((batch) =>
      batch.id === id ? { ...batch, requests: batch.requests.filter((each) => !taken.has(each)) } : batch,
    );
    this.#write(rest.filter(({ requests }) => requests.length > 0));
  }

  #isOfUse({ submitted }: PendingBatch): boolean {
    return Date.now() - Date.parse(submitted) < KEEP_HOURS[this.purpose] * 3_600_000;
  }

  #read(): readonly PendingBatch[] {
    const file = join(this.root, this.path);
    return existsSync(file) ? (readStored(file, this.path, validate) as { batches: PendingBatch[] }).batches : [];
  }

  #write(batches: readonly PendingBatch[]): void {
    const file = join(this.root, this.path);
    writeWhole(file, this.path, `${JSON.stringify({ version: 1, batches }, null, 2)}\n`);
    if (batches.length === 0) rmSync(file, { force: true });
  }
}
