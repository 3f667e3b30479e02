import { mean } from 'simple-statistics';
import type { RecordedSample, RecordReport } from '../core/judge-reports.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Unscored } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import { tidy } from '../judge/scale.ts';
import { readRecord, recordPath, type JudgeRecord } from '../loader/calibration-record.ts';
import { loadCalibration, type Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';
import { isFresh, matchRecord, setupOf, type Setup } from './baseline.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { addScore, markStale, reconcile, type RecordScope } from './record-changes.ts';
import { RecordFile } from './record-file.ts';
import { relabel } from './relabel.ts';
import { selectRubrics } from './selection.ts';

export interface RecordOptions extends JudgingOptions {
  readonly rubrics?: readonly string[];
  /** Calls on each sample. */
  readonly calls?: number;
  /** Score again what the record already has. */
  readonly force?: boolean;
  readonly relabel?: boolean;
}

interface Item {
  readonly sample: Sample;
  readonly task: Task;
  readonly setup: Setup;
}

const DEFAULT_CALLS = 3;
const MOST_CALLS = 25;

/** `judge record`: makes the calls that the record lacks, as far as the hard cap allows, and saves each as it comes. */
export async function recordScores(workspace: Workspace, options: RecordOptions): Promise<RecordReport> {
  const { calls = DEFAULT_CALLS, force = false, rubrics: named = [] } = options;
  if (!Number.isInteger(calls) || calls < 1 || calls > MOST_CALLS)
    throw new UsageError(`--calls is ${calls}; give a whole number from 1 to ${MOST_CALLS}`);
  const { groups, warnings } = selectRubrics(workspace, named);
  const before = readRecord(workspace);
  const judging = await Judging.open(workspace, options, 'record');
  const items = groups.flatMap(({ rubric, samples }) =>
    samples.map((sample): Item => {
      const task = { rubric, text: sample.file.text, model: judging.modelFor(rubric.name) };
      return { sample, task, setup: setupOf(task, judging.judge.provider) };
    }),
  );
  const had = freshScores(force ? undefined : before, items);
  const tasks = items.flatMap((item) =>
    Array.from({ length: calls }, (_, call) => ({ ...item.task, call, item })).slice(had.get(item)?.length),
  );
  judging.warn(...warnings);
  await judging.start(tasks, { upToCap: true });

  const file = new RecordFile(workspace);
  const scope = scopeOf(workspace, named);
  if (judging.live) file.checkWritable();
  if (judging.live && before)
    await file.update((record) => (force ? markStale(reconcile(record, scope), scope) : reconcile(record, scope)));
  const outcomes = await judging.scoreAll(tasks, async ({ item }, outcome) => {
    if (outcome.status !== 'scored') return;
    const add = (record = reconcile(undefined, scope)) => addScore(record, item.sample.key, item.setup, outcome, calls);
    await file.update(add).catch((error: unknown) => {
      // Further calls would be paid for and lost.
      judging.judge.ledger.stop({ cause: 'provider', message: messageOf(error) });
      throw error;
    });
  });

  const failures = new Map<Item, Unscored>();
  for (const [{ item }, outcome] of outcomes.toReversed()) if (outcome.status !== 'scored') failures.set(item, outcome);
  const has = judging.live ? freshScores(readRecord(workspace), items) : had;
  const samples = items.map((item): RecordedSample => {
    const { rubric, file, label } = item.sample;
    const scores = has.get(item) ?? [];
    const status = (had.get(item)?.length ?? 0) >= calls ? 'current' : 'recorded';
    return {
      rubric,
      file: file.path,
      expected: label,
      score: scores.length > 0 ? tidy(mean([...scores])) : null,
      ...(scores.length >= calls ? { status } : (failures.get(item) ?? MIXED)),
    };
  });

  const relabels = options.relabel ? relabel(workspace.root, samples, !judging.live) : [];
  if (relabels.some(({ status }) => status === 'renamed'))
    await file.update((record) => reconcile(record, scopeOf(workspace, named)));
  return {
    ...judging.report([...samples, ...relabels].map(({ status }) => status)),
    file: recordPath(workspace),
    callsPerSample: calls,
    samples,
    relabels,
  };
}

const MIXED: Unscored = { status: 'skipped', reason: 'the answering model or its settings changed between calls' };

function freshScores(record: JudgeRecord | undefined, items: readonly Item[]): Map<Item, readonly number[]> {
  const matches = matchRecord(
    record,
    items.map(({ sample }) => sample),
  );
  return new Map(
    items.map((item) => {
      const entry = matches.get(item.sample)?.entry;
      return [item, entry && isFresh(entry, item.setup) ? entry.scores : []];
    }),
  );
}

function scopeOf(workspace: Workspace, named: readonly string[]): RecordScope {
  const covers = (rubric: string) => named.length === 0 || named.some((name) => name.normalize() === rubric);
  const all = loadCalibration(new FileTree(workspace.root), workspace).rubrics.flatMap(({ samples }) => samples);
  return {
    covers,
    samples: all.filter(({ rubric }) => covers(rubric)),
    others: all.filter(({ rubric }) => !covers(rubric)).map(({ key }) => key),
  };
}
