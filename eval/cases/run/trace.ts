import { existsSync } from 'node:fs';
import type { CasesReport, CaseStatus } from '../../core/cases-report.ts';
import { UsageError } from '../../core/errors.ts';
import { parseObject, type JsonObject } from '../../core/objects.ts';
import { readSource } from '../../source/source-file.ts';
import { requireKnownVersion } from '../../source/stored.ts';
import { writeWhole } from '../../source/write-whole.ts';

export const DEFAULT_TRACE = '.evals/last-run.jsonl';

const VERSION = 3;
const MOST_BYTES = 256 * 1024 * 1024;

/** The `case` lines of a trace. A damaged trace only costs the comparison. */
export function readTrace(absolute: string, path: string, warn: (message: string) => void): Iterable<JsonObject> {
  if (!existsSync(absolute)) return [];
  const file = readSource(absolute, path, MOST_BYTES);
  if ('problem' in file && file.cause === 'access') throw new UsageError(`the trace ${path} ${file.problem}`);
  const lines = 'text' in file ? file.text.split('\n').filter((line) => line.trim() !== '') : ['unreadable'];
  const { type, version } = parseObject(lines[0] ?? '');
  if (type === 'run.start') requireKnownVersion(path, version, VERSION);
  else if (lines.length > 0) {
    if (path !== DEFAULT_TRACE) throw new UsageError(`${path} is not a trace, and would be lost; give another path`);
    warn(`${path} was damaged, so this run is compared with none`);
    return [];
  }
  return casesIn(lines, version);
}

function* casesIn(lines: readonly string[], version: unknown): Generator<JsonObject> {
  for (const text of lines) {
    const line = parseObject(text);
    // Version 1 kept only the start of an output, which must not be taken for the whole.
    if (line.type === 'case') yield version === 1 ? { ...line, output: undefined } : line;
  }
}

/** Each case's status, less the skipped. */
export function readStatuses(...source: Parameters<typeof readTrace>): Map<unknown, CaseStatus> {
  const statuses = new Map<unknown, CaseStatus>();
  for (const { id, status } of readTrace(...source))
    if (status === 'pass' || status === 'fail' || status === 'error') statuses.set(id, status);
  return statuses;
}

export function writeTrace(absolute: string, path: string, report: CasesReport, started: Date, target: string): void {
  const { results, shard, trace: _, ...summary } = report;
  const start = {
    type: 'run.start',
    version: VERSION,
    time: started.toISOString(),
    target,
    cases: results.length,
    shard,
  };
  function* lines() {
    yield start;
    for (const result of results) yield { type: 'case', ...result };
    yield { type: 'run.summary', ...summary };
  }
  // Measured first, so that a large run's lines are held only once, as bytes.
  let size = 0;
  for (const line of lines()) size += Buffer.byteLength(JSON.stringify(line)) + 1;
  const bytes = Buffer.alloc(size);
  let at = 0;
  for (const line of lines()) at += bytes.write(`${JSON.stringify(line)}\n`, at);
  writeWhole(absolute, `the trace ${path}`, bytes);
}
