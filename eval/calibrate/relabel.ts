import { lstatSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../core/errors.ts';
import type { RecordedSample, Relabel } from '../core/judge-reports.ts';
import { withLabel } from '../loader/calibration-label.ts';

/** Renames each fully recorded sample to its recorded score. It never replaces a file. */
export function relabel(root: string, samples: readonly RecordedSample[], dryRun: boolean): Relabel[] {
  const taken = new Set<string>();
  return samples.flatMap(({ file: from, expected, score, status }): Relabel[] => {
    if (score === null || (status !== 'current' && status !== 'recorded')) return [];
    const label = Math.round(score * 10) / 10;
    if (label === expected) return [];
    const to = withLabel(from, label.toFixed(1));
    if (taken.has(to) || lstatSync(join(root, to), { throwIfNoEntry: false }))
      return [{ from, to, status: 'error', reason: 'another sample has that name' }];
    taken.add(to);
    if (dryRun) return [{ from, to, status: 'planned' }];
    try {
      renameSync(join(root, from), join(root, to));
      return [{ from, to, status: 'renamed' }];
    } catch (error) {
      return [{ from, to, status: 'error', reason: messageOf(error) }];
    }
  });
}
