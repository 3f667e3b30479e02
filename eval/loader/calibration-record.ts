import { existsSync } from 'node:fs';
import { join } from 'node:path';
import validate from 'virtual:validators/record';
import { FIVE_POINT, isOnScale } from '../judge/scale.ts';
import type { Settings } from '../providers/provider.ts';
import { readStored } from '../source/stored.ts';
import type { Workspace } from './workspace.ts';

/** schemas/record.schema.json describes each field. */
export interface RecordEntry {
  readonly scores: readonly number[];
  readonly dimensions: Readonly<Record<string, readonly number[]>>;
  readonly provider: string;
  readonly model: string;
  readonly answeredBy: string;
  readonly settings: Settings;
  readonly temperatureRefused?: boolean;
  readonly hashes: Readonly<Record<'rubric' | 'sample' | 'prompt' | 'settings', string>>;
  readonly stale?: boolean;
}

export interface JudgeRecord {
  readonly pending?: readonly string[];
  readonly samples: Readonly<Record<string, RecordEntry>>;
}

/** Version 2 allows scores off the scale of 1 to 5. A record with none stays at 1, which every release can read. */
export const versionOf = ({ samples }: JudgeRecord): 1 | 2 =>
  Object.values(samples).every(({ scores, dimensions }) =>
    [scores, ...Object.values(dimensions)].flat().every((score) => isOnScale(score, FIVE_POINT)),
  )
    ? 1
    : 2;

export const recordPath = ({ samplesFolder }: Workspace): string => `${samplesFolder}/record.json`;

/** Undefined when there is none. Throws for one that is damaged, so that it is neither ignored nor overwritten. */
export function readRecord(workspace: Workspace): JudgeRecord | undefined {
  const path = recordPath(workspace);
  const file = join(workspace.root, path);
  return existsSync(file) ? (readStored(file, path, validate, 2) as JudgeRecord) : undefined;
}
