import { UsageError } from '../core/errors.ts';
import type { AcceptReport, ComparedJudge } from '../core/judge-reports.ts';
import { groupBy } from '../core/lists.ts';
import { quote } from '../core/text.ts';
import { tidy } from '../judge/scale.ts';
import { readRecord, type RecordEntry } from '../loader/calibration-record.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { areOwnLabels, whyBlind, whyLenient, whyWorse } from './acceptance.ts';
import { sampleOf, summarise, type Result } from './agreement.ts';
import { isTooNoisy, toleranceOf } from './band.ts';
import { matchRecord } from './baseline.ts';
import { fillRecord, type Item } from './fill-record.ts';
import { changeConfig, planConfigChange } from './judge-config.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { measureNoise } from './noise.ts';
import { warnOfQuotedSamples } from './quoted-samples.ts';
import { readEntry, type Reading } from './reading.ts';
import { RecordFile, settle } from './record-file.ts';
import { selectRubrics } from './selection.ts';

export interface AcceptOptions extends JudgingOptions {
  readonly rubrics?: readonly string[];
  readonly calls?: number;
  /** Score again what the record already has. */
  readonly rescore?: boolean;
  /** Accept a judge that is clearly worse than the recorded one. */
  readonly force?: boolean;
}

type Recorded = Result<Reading> & { readonly entry: RecordEntry };

/** `judge accept`: records what is missing and, if the judge is fit, makes its scores the centre of Tier 2's band. */
export async function acceptJudge(workspace: Workspace, options: AcceptOptions): Promise<AcceptReport> {
  const selection = selectRubrics(workspace, options.rubrics);
  const { groups, everySample } = selection;
  if (!groups.some(({ samples }) => new Set(samples.map(({ kind }) => kind)).size > 1))
    throw new UsageError(
      'a judge is measured on a rubric that has both good and bad samples; add some with: skillgate judge label',
    );
  const names = groups.map(({ rubric }) => rubric.name);
  const change = planConfigChange(
    workspace,
    options,
    names,
    everySample.every(({ rubric }) => names.includes(rubric)),
  );
  const judging = await Judging.open(workspace, options, 'record');
  const { items, entries, recorded } = await fillRecord(workspace, selection, judging, { ...options, keep: true });
  judging.warn(...warnOfQuotedSamples(groups));
  const statuses = recorded.samples.map(({ status }) => status);
  const report = { ...recorded, accepted: false, refusals: [], measured: [], configChanges: [] };
  if (!judging.live || statuses.includes('error') || statuses.includes('skipped'))
    return { ...judging.report(statuses), ...report };

  const resultOf = ({ sample, task }: Item, entry: RecordEntry | undefined): Recorded[] =>
    entry ? [{ ...task, model: entry.model, sample, entry, outcome: readEntry(entry, task.rubric) }] : [];
  const results = items.flatMap((item) => resultOf(item, entries.get(item.sample)));
  // The scores that these would replace. Those of a file that has since been edited answer another question.
  const baselines = matchRecord(readRecord(workspace), everySample);
  const old = items.flatMap((item) => {
    const { entry } = baselines.get(item.sample) ?? {};
    const { rubric, sample } = item.setup.hashes;
    const isReplaced = entry?.hashes.rubric === rubric && entry.hashes.sample === sample;
    return isReplaced && entries.get(item.sample)?.isCandidate ? resultOf(item, entry) : [];
  });
  const compared = new Set(old.map(({ sample }) => sample));
  const now = results.filter(({ sample }) => compared.has(sample));

  const tolerance = toleranceOf(workspace.config);
  const describe = (own: readonly Recorded[]): ComparedJudge => {
    const scores = new Map<Sample, readonly number[]>(own.map(({ sample, entry }) => [sample, entry.scores]));
    const { overall } = measureNoise(groups, (sample) => scores.get(sample) ?? []);
    return {
      ...summarise(own, tolerance, judging.judge),
      failure: undefined,
      noise: overall === undefined ? null : tidy(overall),
    };
  };
  const [before, after] = old.length > 0 ? [describe(old), describe(now)] : [];
  const noisier =
    isTooNoisy(after?.noise, tolerance) && typeof before?.noise === 'number' && !isTooNoisy(before.noise, tolerance)
      ? `its noise rises from ${before.noise.toFixed(2)} to ${after?.noise?.toFixed(2)}, which is too much for the band`
      : undefined;
  const worse = whyWorse(old, now, tolerance) ?? noisier;
  if (worse && options.force) judging.warn(`the judge is clearly worse than the recorded one: ${worse}`);
  if (areOwnLabels(old))
    judging.warn("the labels are the recorded judge's own scores, so its errors look smaller than they are");
  const refusals = (
    [
      ['lenient', whyLenient(results, tolerance)],
      ['blind', whyBlind(results, tolerance)],
      ['worse', worse && !options.force && `it is clearly worse than the recorded judge: ${worse}`],
    ] as const
  ).flatMap(([cause, message]) => (message ? { cause, message } : []));

  const accepted = refusals.length === 0;
  for (const [{ name }, own] of accepted ? groupBy(results, ({ rubric }) => rubric) : []) {
    const fault = whyLenient(own, tolerance) ?? whyBlind(own, tolerance);
    if (fault) judging.warn(`on the rubric ${quote(name)} alone, ${fault}`);
  }
  if (accepted) await new RecordFile(workspace).update((record) => settle(record, items, true));
  return {
    ...judging.report(accepted ? [] : ['fail']),
    ...report,
    accepted,
    refusals,
    judge: describe(results),
    comparison: before && after && { before, after },
    measured: results.map((result) => ({ ...sampleOf(result, tolerance), scale: result.rubric.scale })),
    configChanges: accepted && change ? changeConfig(workspace, change) : [],
  };
}
