import { mean, median } from 'simple-statistics';
import { lookUp } from '../core/objects.ts';
import { tidy } from '../judge/scale.ts';
import { levelsOf, passes, readEntry, readReplies, shouldPass } from './reading.ts';
import type { Trial } from './trial.ts';

/**
 * How a sample's verdict has turned on a floor, which its mean score need not show. Against the record, a dimension
 * must cross the floor and move by the whole width of the band, since one that lies on its floor crosses by chance.
 */
export function crossedFloors({ sample, task: { rubric }, baseline, accepted, band, replies }: Trial): string[] {
  if (replies.length === 0) return [];
  const before = baseline && readEntry(baseline.entry, rubric);
  const passed = before && passes(rubric, before);
  const isHeldToLabel = !accepted && !passed && shouldPass(rubric, sample);
  const hasRisen = before && !passed && before.score >= rubric.threshold && passes(rubric, readReplies(replies));
  const width = Math.max(2 * band.tolerance, Number(rubric.scale.whole));

  return rubric.dimensions.flatMap(({ id, name, floor }) => {
    if (floor === undefined) return [];
    const levels = levelsOf(replies, id);
    const [level, subject] = [tidy(median(levels)), `${id} (${name})`];
    if (isHeldToLabel) return level < floor ? `${subject} scored ${level}, below its floor of ${floor}` : [];
    const recorded = [...(lookUp(baseline?.entry.dimensions ?? {}, name) ?? [])];
    if (recorded.length === 0) return [];
    const [was, move] = [tidy(median(recorded)), tidy(mean(levels) - mean(recorded))];
    if (passed && level < floor && -move >= width)
      return `${subject} fell from ${was} to ${level}, below its floor of ${floor}`;
    return hasRisen && was < floor && move >= width
      ? `${subject} rose from ${was} to ${level}, and no longer misses its floor of ${floor}`
      : [];
  });
}
