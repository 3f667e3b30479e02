import { lookUp } from '../core/objects.ts';
import type { Scored } from '../judge/outcome.ts';
import type { JudgeRecord, RecordEntry } from '../loader/calibration-record.ts';
import type { Sample } from '../loader/calibration.ts';
import { isFresh, matchRecord, rubricOfKey, type Setup } from './baseline.ts';

/** The samples that a run answers for. */
export interface RecordScope {
  readonly samples: readonly Sample[];
  /** Whether a rubric's entries are this run's to move and remove. */
  readonly covers: (rubric: string) => boolean;
  /** The keys of the samples outside the scope. */
  readonly others: readonly string[];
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
      entries.map(([key, entry]) => [key, covers(rubricOfKey(key)) ? { ...entry, stale: true } : entry]),
    ),
  };
}

/** Adds one call to a sample's entry. Scores of other files, or from another judge, are replaced and never mixed in. */
export function addScore(record: JudgeRecord, key: string, setup: Setup, reply: Scored, calls: number): JudgeRecord {
  const found = lookUp(record.samples, key);
  const kept = found && isFresh(found, setup, reply) ? found : undefined;
  if (kept && kept.scores.length >= calls) return record;
  const entry: RecordEntry = {
    scores: [...(kept?.scores ?? []), reply.score],
    dimensions: Object.fromEntries(
      reply.dimensions.map(({ name, score }) => [name, [...(lookUp(kept?.dimensions ?? {}, name) ?? []), score]]),
    ),
    provider: setup.provider,
    model: setup.model,
    answeredBy: reply.answeredBy,
    settings: reply.settings,
    ...('temperature' in setup.settings && !('temperature' in reply.settings) && { temperatureRefused: true }),
    hashes: setup.hashes,
  };
  return {
    pending: record.pending?.filter((each) => each !== key),
    samples: { ...record.samples, [key]: entry },
  };
}
