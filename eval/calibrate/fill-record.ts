import { mean } from 'simple-statistics';
import type { RecordedSample, RecordedSet } from '../core/judge-reports.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import { plural } from '../core/text.ts';
import type { Unscored } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import { tidy } from '../judge/scale.ts';
import { readRecord, recordPath, type JudgeRecord } from '../loader/calibration-record.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { toleranceOf, warnOfNoise } from './band.ts';
import { freshEntries, setupOf, taskOf, warnOfTemperature, type FreshEntry, type Setup } from './baseline.ts';
import type { Judging, JudgingOptions } from './judging.ts';
import { callsToRecord, measureNoise } from './noise.ts';
import { addScore, markStale, reconcile, RecordFile, scopeOf } from './record-file.ts';
import type { Selection } from './selection.ts';

interface FillOptions extends Pick<JudgingOptions, 'onNotice'> {
  readonly rubrics?: readonly string[];
  /** Calls on each sample. By default, the judge's noise decides. */
  readonly calls?: number;
  /** Score again what the record already has. */
  readonly rescore?: boolean;
  /** Replace no scores, accepted or not. */
  readonly keep?: boolean;
}

export interface Item {
  readonly sample: Sample;
  readonly task: Task;
  readonly setup: Setup;
}

const MOST_CALLS = 25;
const MIXED: Unscored = { status: 'skipped', reason: 'the answering model or its settings changed between calls' };
const UNFINISHED: Unscored = { status: 'skipped', reason: 'the judge is noisy, so it needs more calls' };

/** Makes the calls that the record lacks, as far as the hard cap allows, and saves each as it comes. */
export async function fillRecord(
  workspace: Workspace,
  { groups, warnings, everySample }: Selection,
  judging: Judging,
  options: FillOptions,
): Promise<{ items: Item[]; entries: Map<Sample, FreshEntry>; recorded: RecordedSet }> {
  const { calls, rescore = false, keep = false } = options;
  if (calls !== undefined && (!Number.isInteger(calls) || calls < 1 || calls > MOST_CALLS))
    throw new UsageError(`--calls is ${calls}; give a whole number from 1 to ${MOST_CALLS}`);
  const before = readRecord(workspace);
  const items = groups.flatMap(({ rubric, samples }) =>
    samples.map((sample): Item => {
      const task = taskOf(rubric, sample, judging.modelFor(rubric.name));
      return { sample, task, setup: setupOf(task, judging.judge.provider) };
    }),
  );
  const tolerance = toleranceOf(workspace.config);

  /** What a record holds for this judge, and the calls that it lacks. */
  const takeStock = (record: JudgeRecord | undefined) => {
    const entries = freshEntries(record, items);
    const scoresOf = (sample: Sample) => entries.get(sample)?.scores ?? [];
    const noise = measureNoise(groups, scoresOf);
    const callsOn = ({ rubric }: Sample) => calls ?? callsToRecord(noise.byRubric.get(rubric), tolerance);
    const lacking = items.flatMap((item) =>
      Array.from({ length: callsOn(item.sample) }, (_, call) => ({
        ...item.task,
        call,
        item,
        of: callsOn(item.sample),
      })).slice(scoresOf(item.sample).length),
    );
    return { entries, scoresOf, callsOn, lacking, noise: noise.overall };
  };
  let state = takeStock(rescore ? undefined : before);
  judging.warn(...warnings);
  await judging.start(state.lacking, { upToCap: true });

  const file = new RecordFile(workspace);
  const scope = scopeOf(everySample, options.rubrics);
  if (judging.live) file.checkWritable();
  if (judging.live && before)
    await file.update((record) => (rescore ? markStale(reconcile(record, scope), scope) : reconcile(record, scope)));

  const called = new Set<Item>();
  const failures = new Map<Item, Unscored>();
  // The first calls may prove the judge noisy, and the calls that this adds may do so for another rubric.
  for (;;) {
    const outcomes = await judging.scoreAll(state.lacking, async ({ item, of }, outcome) => {
      if (outcome.status !== 'scored') return;
      const add = (record = reconcile(undefined, scope)) => addScore(record, item, outcome, { calls: of, keep });
      await file.update(add).catch((error: unknown) => {
        // Further calls would be paid for and lost.
        judging.judge.ledger.stop({ cause: 'provider', message: messageOf(error) });
        throw error;
      });
    });
    for (const [{ item }, outcome] of outcomes.toReversed()) {
      called.add(item);
      if (outcome.status !== 'scored') failures.set(item, outcome);
    }
    if (!judging.live) break;
    const { callsOn: earlier } = state;
    state = takeStock(readRecord(workspace));
    const hasGrown = state.lacking.some(({ item, of }) => of > earlier(item.sample));
    if (!hasGrown || failures.size > 0) break;
    judging.extend(state.lacking);
    options.onNotice?.(
      `the judge is noisy, so ${plural(state.lacking.length, 'more call')} will follow; --calls sets the number for each sample`,
    );
  }

  const { entries, scoresOf, callsOn, noise } = state;
  const samples = items.map((item): RecordedSample => {
    const { rubric, file, label } = item.sample;
    const scores = scoresOf(item.sample);
    const status = called.has(item) ? 'recorded' : 'current';
    const unscored = failures.get(item) ?? (failures.size > 0 ? UNFINISHED : MIXED);
    return {
      rubric,
      file: file.path,
      expected: label,
      score: scores.length > 0 ? tidy(mean([...scores])) : null,
      ...(scores.length >= callsOn(item.sample) ? { status } : unscored),
    };
  });
  const callsPerSample = Math.max(...groups.flatMap((group) => group.samples.slice(0, 1).map(callsOn)));
  const reused = items.flatMap((item) => (called.has(item) ? [] : (entries.get(item.sample) ?? [])));
  judging.warn(...warnOfNoise(noise, callsPerSample, tolerance), ...warnOfTemperature(reused, judging.judge.provider));
  const recorded = {
    file: recordPath(workspace),
    callsPerSample,
    noise: noise === undefined ? undefined : tidy(noise),
    samples,
  };
  return { items, entries, recorded };
}
