import type { Scored } from './outcome.ts';
import type { Rubric } from './rubric.ts';

/** Each way in which a score misses the rubric's pass threshold or a floor, in words. The work passes with none. */
export function failuresOf(rubric: Rubric, { score, dimensions }: Pick<Scored, 'score' | 'dimensions'>): string[] {
  const belowFloors = rubric.dimensions.flatMap(({ id, name, floor }) => {
    const given = dimensions.find((each) => each.id === id)?.score;
    return given !== undefined && floor !== undefined && given < floor
      ? [`${id} (${name}) scored ${given}, below its floor of ${floor}`]
      : [];
  });
  return score < rubric.threshold
    ? [`the score ${score} is below the pass threshold of ${rubric.threshold}`, ...belowFloors]
    : belowFloors;
}
