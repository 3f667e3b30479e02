import type { Scored, Unscored } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Band, NoisyBand } from './band.ts';
import type { Baseline } from './baseline.ts';

/** One planned sample, and the calls made on it so far. */
export interface Trial {
  readonly sample: Sample;
  readonly task: Task;
  readonly baseline?: Baseline;
  readonly changed: readonly ('rubric' | 'sample')[];
  /** Whether the band lies around the accepted score. */
  readonly accepted: boolean;
  readonly band: Band | NoisyBand;
  /** The most calls that it gets. */
  readonly confirm: number;
  readonly replies: Scored[];
  /** The first call that gave no score. */
  unscored?: Unscored;
}
