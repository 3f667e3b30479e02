import { existsSync } from 'node:fs';
import { join } from 'node:path';
import validate from 'virtual:validators/recording';
import { UsageError } from '../../core/errors.ts';
import { hashOf } from '../../core/hash.ts';
import { isRecord, type JsonObject } from '../../core/objects.ts';
import { quote } from '../../core/text.ts';
import { readStored, writeStored } from '../../source/stored.ts';
import type { Judgement } from '../case.ts';
import type { Settings } from '../settings.ts';

export const RECORDINGS = 'evals/recordings';

export interface Call {
  readonly tool: string;
  readonly input?: JsonObject;
  /** It was refused, or went wrong, when it was recorded. */
  readonly fails?: boolean;
}

/** One reply of the model. Its calls are made in parallel. */
export interface Turn {
  readonly text?: string;
  readonly calls?: readonly Call[];
}

/** A subagent's conversation, or a hook's. */
interface Aside {
  /** A part of the request that starts it. */
  readonly opening: string;
  readonly turns: readonly Turn[];
}

/** As schemas/recording.schema.json describes it. */
export interface Recording {
  readonly case?: string;
  readonly file?: string;
  readonly model?: string;
  readonly rootName?: string;
  /** Those of the run that recorded it. */
  readonly settings?: Pick<Settings, 'allowedTools' | 'maxTurns'>;
  readonly turns: readonly Turn[];
  readonly asides?: readonly Aside[];
  /** By the hash of all that the judge was shown. */
  readonly verdicts?: Readonly<Record<string, Judgement>>;
  /** A hash of each thing that the model was told, by where it came from. */
  readonly told?: Readonly<Record<string, string>>;
  readonly pluginHash?: string;
}

/** From the root. An id that is no safe path on every system, in any letter case, gets a hash. */
export function recordingPath(id: string): string {
  const isPlain =
    id.length <= 150 && id.split('/').every((step) => /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z\d_-]+$/.test(step));
  const name = isPlain ? id : `${id.replace(/[^\w-]+/g, '-').slice(0, 80)}.${hashOf(id).slice(0, 8)}`;
  return `${RECORDINGS}/${name}.json`;
}

/** Undefined when there is no such file. Throws `UsageError` for one that is damaged. */
export function readRecording(root: string, path: string): Recording | undefined {
  if (!existsSync(join(root, path))) return undefined;
  return JSON.parse(JSON.stringify(readStored(join(root, path), path, validate)), (_, value: unknown) =>
    isRecord(value) && Array.isArray(value.$lines) ? value.$lines.join('\n') : value,
  ) as Recording;
}

export function recordingOf(root: string, id: string): Recording | undefined {
  const path = recordingPath(id);
  const recording = readRecording(root, path);
  if ((recording?.case ?? id) === id) return recording;
  throw new UsageError(
    `${path} is the recording of ${quote(recording?.case)}, not of ${quote(id)}; correct its "case"`,
  );
}

export function writeRecording(root: string, id: string, { verdicts, told, pluginHash, ...rest }: Recording): void {
  const path = recordingPath(id);
  // So that a diff shows the line that changed.
  const readable: unknown = JSON.parse(JSON.stringify(rest), (_, value: unknown) =>
    typeof value === 'string' && value.trimEnd().includes('\n') ? { $lines: value.split('\n') } : value,
  );
  const whole = { version: 1, ...(readable as object), verdicts, told, pluginHash };
  writeStored(join(root, path), path, `${JSON.stringify(whole, undefined, 2)}\n`);
}
