import { existsSync } from 'node:fs';
import { join } from 'node:path';
import validate from 'virtual:validators/record';
import type { Settings, Usage } from '../providers/provider.ts';
import { readStored } from '../source/stored.ts';
import type { Workspace } from './workspace.ts';

/** schemas/record.schema.json describes each field. */
export interface RecordEntry {
  readonly scores: readonly number[];
  readonly dimensions: Readonly<Record<string, readonly number[]>>;
  readonly reasons?: Readonly<Record<string, string>>;
  readonly usage?: Usage;
  readonly provider: string;
  readonly model: string;
  readonly answeredBy: string;
  readonly settings: Settings;
  readonly temperatureRefused?: boolean;
  readonly hashes: Readonly<Record<'rubric' | 'sample' | 'prompt' | 'settings', string>>;
  readonly stale?: boolean;
  readonly accepted?: { readonly label: number };
  readonly candidate?: RecordEntry;
}

export interface JudgeRecord {
  readonly pending?: readonly string[];
  readonly samples: Readonly<Record<string, RecordEntry>>;
}

/** Each version only adds to the one before, so an older record is read as it is. */
export const RECORD_VERSION = 3;

export const recordPath = ({ samplesFolder }: Workspace): string => `${samplesFolder}/record.json`;

/** Undefined when there is none. Throws for one that is damaged, so that it is neither ignored nor overwritten. */
export function readRecord(workspace: Workspace): JudgeRecord | undefined {
  const path = recordPath(workspace);
  const file = join(workspace.root, path);
  return existsSync(file) ? (readStored(file, path, validate, RECORD_VERSION) as JudgeRecord) : undefined;
}
