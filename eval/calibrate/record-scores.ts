import type { RecordReport } from '../core/judge-reports.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { toleranceOf } from './band.ts';
import { fillRecord } from './fill-record.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { reconcile, RecordFile, scopeOf, settle } from './record-file.ts';
import { relabel } from './relabel.ts';
import { selectRubrics } from './selection.ts';

export interface RecordOptions extends JudgingOptions {
  readonly rubrics?: readonly string[];
  readonly calls?: number;
  /** Score again what the record already has. */
  readonly force?: boolean;
  readonly relabel?: boolean;
}

/** `judge record`. It leaves accepted scores as they are, unless it makes the labels the centre of the band again. */
export async function recordScores(workspace: Workspace, options: RecordOptions): Promise<RecordReport> {
  const selection = selectRubrics(workspace, options.rubrics);
  const judging = await Judging.open(workspace, options, 'record');
  const { items, entries, recorded } = await fillRecord(workspace, selection, judging, {
    ...options,
    rescore: options.force,
  });
  const rules = { tolerance: toleranceOf(workspace.config), dryRun: !judging.live };
  const relabels = options.relabel ? relabel(workspace.root, selection.groups, recorded.samples, rules) : [];
  const statuses = [...recorded.samples, ...relabels].map(({ status }) => status);

  if (options.relabel && judging.live && !statuses.includes('error') && !statuses.includes('skipped')) {
    const renamed = new Map(
      relabels.map(({ from, to }) => [from, to.slice(workspace.samplesFolder.length + 1).normalize()]),
    );
    const move = (sample: Sample) => ({ ...sample, key: renamed.get(sample.file.path) ?? sample.key });
    const scope = scopeOf(selection.everySample.map(move), options.rubrics);
    await new RecordFile(workspace).update((record) => reconcile(settle(record, items, false), scope));
  } else if ([...entries.values()].some(({ isCandidate }) => isCandidate))
    judging.warn('Tier 2 keeps to the earlier scores until you run: skillgate judge accept');
  return {
    ...judging.report(statuses),
    // In a dry run too, since a relabelling that would be refused is no valid plan.
    ...(relabels.some(({ status }) => status === 'error') && { verdict: 'incomplete' }),
    ...recorded,
    relabels,
  };
}
