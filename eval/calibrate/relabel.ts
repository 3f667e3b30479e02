import { lstatSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from 'simple-statistics';
import type { SampleKind } from '../core/drift-report.ts';
import { messageOf } from '../core/errors.ts';
import type { RecordedSample, Relabel } from '../core/judge-reports.ts';
import { quote } from '../core/text.ts';
import type { Rubric } from '../judge/rubric.ts';
import { decimalsOf, labelFor, pointOf, tidy } from '../judge/scale.ts';
import { withLabel } from '../loader/calibration-label.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Group } from './selection.ts';

interface Rename {
  readonly from: string;
  readonly to: string;
  /** Why it must not be made. */
  readonly objection?: string;
}

const HELD_BACK = 'a set is renamed whole or not at all';

/** Renames the samples to their recorded scores: all of them, or none. It never replaces a file. */
export function relabel(
  root: string,
  groups: readonly Group[],
  recorded: readonly RecordedSample[],
  { tolerance, dryRun }: { readonly tolerance: number; readonly dryRun: boolean },
): Relabel[] {
  const scores = new Map(
    recorded.flatMap(({ file, score, status }) =>
      score !== null && (status === 'current' || status === 'recorded') ? [[file, score]] : [],
    ),
  );
  const taken = new Set<string>();
  const renames = groups
    .flatMap((group) => planRenames(group, scores, tolerance))
    .map((rename) => {
      const isFree = !taken.has(rename.to) && !lstatSync(join(root, rename.to), { throwIfNoEntry: false });
      taken.add(rename.to);
      return isFree ? rename : { ...rename, objection: 'another sample has that name' };
    });

  if (renames.some(({ objection }) => objection)) return refuse(renames, HELD_BACK);
  if (dryRun) return renames.map(({ from, to }) => ({ from, to, status: 'planned' }));
  if (scores.size < recorded.length) return refuse(renames, `${HELD_BACK}, and some samples are not recorded yet`);
  return renameAll(root, renames);
}

const refuse = (renames: readonly Rename[], otherwise: string): Relabel[] =>
  renames.map(({ from, to, objection = otherwise }) => ({ from, to, status: 'error', reason: objection }));

function planRenames({ rubric, samples }: Group, scores: ReadonlyMap<string, number>, tolerance: number): Rename[] {
  const labelOf = ({ file, label }: Sample) => {
    const score = scores.get(file.path);
    return score === undefined ? label : labelFor(score, rubric.scale);
  };
  const collapse = findCollapse(rubric, samples, labelOf, tolerance * pointOf(rubric.scale));
  return samples
    .filter((sample) => labelOf(sample) !== sample.label)
    .map((sample) => ({
      from: sample.file.path,
      to: withLabel(sample.file.path, labelOf(sample).toFixed(decimalsOf(rubric.scale))),
      objection: findCrossing(rubric, sample, labelOf(sample)) ?? collapse,
    }));
}

/** A label may cross the threshold only to the side that its folder says. */
function findCrossing({ threshold }: Rubric, { kind, label }: Sample, next: number): string | undefined {
  return (kind === 'good' ? label >= threshold && next < threshold : label < threshold && next >= threshold)
    ? `a ${kind} sample would ${kind === 'good' ? 'fall below' : 'reach'} the pass threshold of ${threshold}`
    : undefined;
}

function findCollapse(
  { name }: Rubric,
  samples: readonly Sample[],
  labelOf: (sample: Sample) => number,
  tolerance: number,
): string | undefined {
  if (new Set(samples.map(({ kind }) => kind)).size < 2) return undefined;
  const measure = (scoreOf: (sample: Sample) => number) => {
    const side = (wanted: SampleKind) => samples.filter(({ kind }) => kind === wanted).map(scoreOf);
    const [good, bad] = [side('good'), side('bad')];
    return { gap: tidy(mean(good) - mean(bad)), areApart: Math.min(...good) > Math.max(...bad) };
  };
  const [before, after] = [measure(({ label }) => label), measure(labelOf)];
  return (before.areApart && !after.areApart) || (after.gap <= tolerance && after.gap < before.gap)
    ? `the good and bad samples of ${quote(name)} could no longer be told apart`
    : undefined;
}

/** Takes back the renames already made when one fails. */
function renameAll(root: string, renames: readonly Rename[]): Relabel[] {
  const move = (from: string, to: string): string | undefined => {
    try {
      renameSync(join(root, from), join(root, to));
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  };
  for (const [failed, { from, to }] of renames.entries()) {
    const cause = move(from, to);
    if (cause === undefined) continue;
    const objectionTo = (rename: Rename, i: number) => {
      if (i >= failed) return i === failed ? cause : undefined;
      const stuck = move(rename.to, rename.from);
      return stuck && `it has the new name, and must be renamed back by hand: ${stuck}`;
    };
    return refuse(
      renames.map((rename, i) => ({ ...rename, objection: objectionTo(rename, i) })),
      HELD_BACK,
    );
  }
  return renames.map(({ from, to }) => ({ from, to, status: 'renamed' }));
}
