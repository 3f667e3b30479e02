import seedrandom from 'seedrandom';
import type { SampleKind } from '../core/drift-report.ts';
import { byCodePoint, plural } from '../core/text.ts';
import { withLabel } from '../loader/calibration-label.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Group } from './selection.ts';

export interface Draw {
  readonly seed: number;
  readonly rubrics: number;
  readonly samplesPerRubric: number;
}

/** What differs from the record. */
export interface Changes {
  readonly rubrics: ReadonlySet<string>;
  readonly samples: ReadonlySet<Sample>;
}

/** The seeded draw, and on top of it whatever has changed. The groups keep their order. */
export function planSamples(groups: readonly Group[], draw: Draw, changes: Changes): Group[] {
  const shuffled = shuffle(groups, draw.seed, ({ rubric }) => rubric.name);
  const chosen = new Set(changes.samples);
  let lead = 0;
  for (const [i, { rubric, samples }] of shuffled.entries()) {
    if (i >= draw.rubrics && !changes.rubrics.has(rubric.name)) continue;
    const order = shuffle(samples, draw.seed, ({ key }) => withLabel(key, ''));
    const side = (wanted: SampleKind) => order.filter(({ kind }) => kind === wanted);
    // An odd count gives its extra sample to the side that the plan has fewer of.
    const [first, second] = lead > 0 ? [side('bad'), side('good')] : [side('good'), side('bad')];
    const alternating = order.flatMap((_, j) => [first[j] ?? [], second[j] ?? []].flat());
    for (const sample of alternating.slice(0, draw.samplesPerRubric)) {
      chosen.add(sample);
      lead += sample.kind === 'good' ? 1 : -1;
    }
  }
  return groups
    .map(({ rubric, samples }) => ({
      rubric,
      samples: samples.filter((sample) => chosen.has(sample)).sort((a, b) => byCodePoint(b.kind, a.kind)),
    }))
    .filter(({ samples }) => samples.length > 0);
}

/** Each item's place comes from its own name, so adding a rubric or changing a label leaves the rest of a draw alone. */
function shuffle<T>(items: readonly T[], seed: number, nameOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, place: seedrandom(`${seed}:${nameOf(item)}`)() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

/** Says where a plan holds less than was asked for. */
export function shortfalls(all: readonly Group[], plan: readonly Group[], asked: Partial<Draw>): string[] {
  const { rubrics = 0, samplesPerRubric = 0 } = asked;
  const planned = all.filter((group) => plan.some(({ rubric }) => rubric === group.rubric));
  const small = planned.filter(({ samples }) => samples.length < samplesPerRubric).length;
  return [
    rubrics > all.length && `${rubrics} rubrics were asked for; the plan takes all ${all.length}`,
    small > 0 &&
      `${plural(small, 'rubric has', 'rubrics have')} fewer than ${samplesPerRubric} samples; the plan takes all of them`,
    ...planned.map(
      ({ rubric, samples }) =>
        samples.every(({ kind }) => kind === samples[0]?.kind) &&
        `rubric "${rubric.name}" has only ${samples[0]?.kind} samples`,
    ),
  ].filter((warning) => warning !== false);
}
