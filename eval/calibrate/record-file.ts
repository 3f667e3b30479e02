import { accessSync, constants } from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { median } from 'simple-statistics';
import { UsageError } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';
import { byCodePoint } from '../core/text.ts';
import type { Scored } from '../judge/outcome.ts';
import {
  readRecord,
  RECORD_VERSION,
  recordPath,
  type JudgeRecord,
  type RecordEntry,
} from '../loader/calibration-record.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { writeError, writeWhole } from '../source/write-whole.ts';
import { findFresh, matchRecord, rubricOfKey, type Setup } from './baseline.ts';

type Change = (record: JudgeRecord | undefined) => JudgeRecord;

/** A lock is held for one read and one write. One that a killed run left behind is taken over after `stale` ms. */
const LOCK = {
  realpath: false,
  stale: 5000,
  retries: { retries: 300, minTimeout: 20, maxTimeout: 100 },
  // The write is atomic, so a lock lost to a long sleep can cost another run's score, but never the file.
  onCompromised: () => {},
};

/** Changes the record on disk. Each write starts from what is there now, so two runs add to each other's work. */
export class RecordFile {
  #queued: Change[] = [];
  #writing: Promise<void> = Promise.resolve();

  constructor(private readonly workspace: Workspace) {}

  /** Fails now, before anything is paid for, if the scores could not be saved. */
  checkWritable(): void {
    const path = recordPath(this.workspace);
    try {
      accessSync(dirname(join(this.workspace.root, path)), constants.W_OK);
    } catch (error) {
      throw writeError(path, error);
    }
  }

  /** Resolves once the change is on disk. Changes that arrive during a write share the next one. */
  update(change: Change): Promise<void> {
    if (this.#queued.push(change) === 1) this.#writing = this.#writing.then(() => this.#write());
    return this.#writing;
  }

  async #write(): Promise<void> {
    const path = recordPath(this.workspace);
    const file = join(this.workspace.root, path);
    let release;
    try {
      release = await lock(file, LOCK);
      const before = readRecord(this.workspace);
      const after = this.#queued.splice(0).reduce((record, change) => change(record), before);
      const text = after && formatRecord(after);
      if (text && text !== (before && formatRecord(before))) writeWhole(file, path, text);
    } catch (error) {
      throw error instanceof UsageError ? error : writeError(path, error);
    } finally {
      await release?.().catch(() => {});
    }
  }
}

/** Sorted, with no time in it, and with a list of scores on one line, so that a diff shows only what moved. */
function formatRecord({ pending = [], samples }: JudgeRecord): string {
  const sorted = Object.fromEntries(Object.entries(samples).sort(([a], [b]) => byCodePoint(a, b)));
  const record = {
    version: RECORD_VERSION,
    ...(pending.length > 0 && { pending: pending.toSorted(byCodePoint) }),
    samples: sorted,
  };
  const text = JSON.stringify(record, null, 2);
  return `${text.replace(/\[\n([\d\s.,]+)\]/g, (_, scores: string) => `[${scores.trim().split(/,\s+/).join(', ')}]`)}\n`;
}

/** The samples that a run answers for. */
export interface RecordScope {
  readonly samples: readonly Sample[];
  /** Whether a rubric's entries are this run's to move and remove. */
  readonly covers: (rubric: string) => boolean;
  /** The keys of the samples outside the scope. */
  readonly others: readonly string[];
}

export function scopeOf(all: readonly Sample[], named: readonly string[] = []): RecordScope {
  const covers = (rubric: string) => named.length === 0 || named.some((name) => name.normalize() === rubric);
  return {
    covers,
    samples: all.filter(({ rubric }) => covers(rubric)),
    others: all.filter(({ rubric }) => !covers(rubric)).map(({ key }) => key),
  };
}

/** Follows renamed samples, forgets deleted ones, and lists those that are still to be scored. */
export function reconcile(record: JudgeRecord | undefined, { samples, covers, others }: RecordScope): JudgeRecord {
  const matches = matchRecord(record, samples);
  const isOther = (key: string) => !covers(rubricOfKey(key));
  return {
    pending: [
      ...(record ? (record.pending ?? []).filter(isOther) : others),
      ...samples.filter((sample) => !matches.has(sample)).map(({ key }) => key),
    ],
    samples: Object.fromEntries([
      ...Object.entries(record?.samples ?? {}).filter(([key]) => isOther(key)),
      ...[...matches].map(([{ key }, { entry }]) => [key, entry]),
    ]),
  };
}

/** The old scores stay until new ones replace them, so a run that ends early leaves the next to go on. */
export function markStale(record: JudgeRecord, { covers }: RecordScope): JudgeRecord {
  const entries = Object.entries(record.samples);
  return {
    ...record,
    samples: Object.fromEntries(
      entries.map(([key, entry]) => [
        key,
        covers(rubricOfKey(key)) ? { ...entry, stale: true, candidate: undefined } : entry,
      ]),
    ),
  };
}

interface Slot {
  readonly sample: Sample;
  readonly setup: Setup;
}

/**
 * Adds one call to a sample's scores, up to `calls`. Scores of other files, or from another judge, are never mixed in.
 * The new ones wait as a candidate beside accepted scores, and with `keep` beside any.
 */
export function addScore(
  record: JudgeRecord,
  { sample: { key }, setup }: Slot,
  reply: Scored,
  { calls, keep }: { readonly calls: number; readonly keep: boolean },
): JudgeRecord {
  const old = lookUp(record.samples, key);
  const kept = old && findFresh(old, setup, reply);
  if (kept && kept.scores.length >= calls) return record;
  const dimensions = reply.dimensions.map(({ name, score, reason }) => {
    const levels = [...(lookUp(kept?.dimensions ?? {}, name) ?? []), score];
    const earlier = lookUp(kept?.reasons ?? {}, name);
    return { name, levels, reason: earlier && (score !== median(levels) || score === levels[0]) ? earlier : reason };
  });
  const entry: RecordEntry = {
    scores: [...(kept?.scores ?? []), reply.score],
    dimensions: Object.fromEntries(dimensions.map(({ name, levels }) => [name, levels])),
    reasons: Object.fromEntries(dimensions.map(({ name, reason }) => [name, reason])),
    usage: kept?.usage ?? reply.usage,
    provider: setup.provider,
    model: setup.model,
    answeredBy: reply.answeredBy,
    settings: reply.settings,
    ...('temperature' in setup.settings && !('temperature' in reply.settings) && { temperatureRefused: true }),
    hashes: setup.hashes,
  };
  const waits = old && (old.accepted || (keep && (!kept || kept.isCandidate)));
  return {
    pending: record.pending?.filter((each) => each !== key),
    samples: { ...record.samples, [key]: waits ? { ...old, candidate: entry } : entry },
  };
}

/** Makes the fresh scores the only ones of each sample. If `accepted`, they are the centre of its band, and else its label is. */
export function settle(record: JudgeRecord | undefined, slots: readonly Slot[], accepted: boolean): JudgeRecord {
  const samples = { ...record?.samples };
  for (const { sample, setup } of slots) {
    const entry = lookUp(samples, sample.key);
    const fresh = entry && (findFresh(entry, setup)?.isCandidate ? entry.candidate : findFresh(entry, setup));
    if (!fresh) throw new UsageError(`another run changed the scores of ${sample.file.path}; run this again`);
    samples[sample.key] = { ...fresh, candidate: undefined, accepted: accepted ? { label: sample.label } : undefined };
  }
  return { ...record, samples };
}
